#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "mesh_io/vtu_writer.hpp"
#include "solver/flow/fields.hpp"
#include "solver/flow/timekeeper.hpp"
#include "solver/output/checkpoint.hpp"

namespace bora {

// A number in summary.json, under keys such as {"observers", "far", "oaspl"}.
struct SummaryEntry {
    std::vector<std::string> keys;
    double value = 0;
};

// Something that watches a whole run. Every call is collective. It is made while the domain has its rank_mesh(), and
// no subdomains yet; solver/run/parts.cpp lists the kinds.
class Monitor {
public:
    Monitor() = default;
    Monitor(const Monitor&) = delete;
    Monitor& operator=(const Monitor&) = delete;
    virtual ~Monitor() = default;

    // At the start, and whenever cells have moved; `fields` lasts until the next call. `saved` is what save() gave
    // before the move, or a restart's checkpoint, whose run may have lacked this monitor; at a fresh start, none.
    virtual void place(const Fields& fields, const Progress& progress, const Checkpoint* saved) = 0;

    // Once, after the first place(). A file that the monitor writes needs its name in output_folder.cpp.
    // Returns warnings for the user.
    virtual std::vector<std::string> open(const std::filesystem::path& /*folder*/, const Checkpoint* /*restart*/) {
        return {};
    }

    // Also at step 0 of a fresh run.
    virtual void after_step(const Progress& progress) = 0;

    // For a checkpoint, and before cells move.
    virtual void save(Checkpoint& checkpoint) = 0;

    // For the run's last snapshots: values of the slice's cells, and of the faces of surface_grid(). They own them.
    virtual std::vector<CellField> volume_fields() { return {}; }
    virtual std::vector<CellField> surface_fields() { return {}; }

    // For bora check, after the first place(). Each entry has two keys.
    [[nodiscard]] virtual std::vector<SummaryEntry> describe() const { return {}; }

    // At the end of the run, however it ends.
    virtual std::vector<SummaryEntry> write_results(const std::filesystem::path& /*folder*/) { return {}; }
};

}  // namespace bora
