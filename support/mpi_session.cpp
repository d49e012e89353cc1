#include "support/mpi_session.hpp"

#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "support/communicator.hpp"

namespace bora {
namespace {

// Where Open MPI, MPICH and its relatives, and srun tell a process how many were started.
constexpr std::array launched_count_variables{"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};

bool is_set(const char* variable) { return std::getenv(variable) != nullptr; }

}  // namespace

MpiSession::MpiSession() {
    if (!is_set("PMIX_RANK") && std::ranges::none_of(launched_count_variables, is_set)) {
        // A lone process needs neither Open MPI's daemon nor its search for networks, which take 0.4 s.
        setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
        setenv("OMPI_MCA_pml", "ob1", 0);
        setenv("OMPI_MCA_btl", "self", 0);
        setenv("UCX_TLS", "self", 0);
        setenv("HWLOC_PLUGINS_PATH", "", 0);  // one of them loads every OpenCL driver
        // Lone processes would all share one scratch folder, and one that ends removes it under one that starts.
        setenv("OMPI_MCA_orte_create_session_dirs", "0", 0);
    }
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
}

MpiSession::~MpiSession() { MPI_Finalize(); }

void require_matching_launcher() {
    if (Communicator().size() > 1) return;
    const auto* variable = std::ranges::find_if(launched_count_variables, is_set);
    if (variable == launched_count_variables.end()) return;
    const long launched = std::strtol(std::getenv(*variable), nullptr, 10);
    if (launched > 1) {
        throw SystemError(
            "the launcher started {} copies ({}), but MPI sees each alone: use the mpirun of the MPI that Bora was "
            "built with",
            launched, *variable);
    }
}

}  // namespace bora
