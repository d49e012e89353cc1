#include <malloc.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "solver/cli/commands.hpp"
#include "solver/report/report.hpp"
#include "support/mpi_session.hpp"
#include "support/suggest.hpp"

namespace bora {
namespace {

void add_set_option(CLI::App& command, RunOptions& options) {
    command.add_option("--set", options.overrides, "Change a key of the case; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

void add_case_options(CLI::App& command, RunOptions& options) {
    add_set_option(command, options);
    command.add_option("--devices", options.devices, "auto, or a list such as host:2,opencl:0")->type_name("LIST");
}

// "; did you mean ...?" for the first word that the parser could not place.
std::string likely_intent(CLI::App& program) {
    const auto chosen = program.get_subcommands();
    const CLI::App& command = chosen.empty() ? program : *chosen.front();
    std::vector<std::string> names;
    for (const CLI::Option* option : command.get_options()) names.push_back(option->get_name());
    for (const CLI::App* other : command.get_subcommands({})) names.push_back(other->get_name());
    const std::vector<std::string> left_over = program.remaining(true);
    return left_over.empty() ? "" : did_you_mean(left_over.front(), names);
}

ExitStatus dispatch(const Communicator& world, int count, char** words) {
    RunOptions options;
    FileOptions files;
    std::string sweep_list;
    bool starts_cold = false;
    bool as_json = false;
    bool measures = false;
    int lanes = 1;
    BenchOptions bench_options;
    CLI::App program("Bora: finite-volume flow solver for every CPU and GPU at once", "bora");
    program.set_version_flag("--version", "bora " BORA_VERSION);
    program.require_subcommand(1);

    CLI::App& init = *program.add_subcommand("init", "Write a first case for a mesh");
    init.add_option("MESH", files.input, "The mesh")->type_name("")->required();
    init.add_option("--out", files.output, "The case file (the mesh's name with .toml)")->type_name("CASE");
    init.add_flag("--force", files.may_replace, "Replace that file if it exists");

    CLI::App& run = *program.add_subcommand("run", "Run a case, alone or under mpirun");
    run.add_option("CASE", options.case_path, "The case file")->type_name("")->required();
    run.add_option("--out", options.folder, "The folder for the results (results/ and the case's name)")
        ->type_name("DIR");
    add_case_options(run, options);
    run.add_flag("--restart", options.is_restart, "Continue from the newest checkpoint in that folder");
    run.add_option("--trace", options.trace, "Write a timeline that Perfetto opens")->type_name("FILE");

    CLI::App& check = *program.add_subcommand("check", "Do all that a run does before its first step, and report");
    check.add_option("FILE", options.case_path, "A case file or a mesh")->type_name("")->required();
    add_case_options(check, options);
    check.add_flag("--json", as_json, "Report as JSON");

    std::filesystem::path run_folder;
    CLI::App& noise = *program.add_subcommand("noise", "Hear a run at new observers, from its saved surface data");
    noise.add_option("DIR", run_folder, "The folder of a run with acoustics.save = true")->type_name("")->required();
    noise.add_option("--out", options.folder, "The folder for the results (DIR/noise)")->type_name("DIR");
    noise.add_option("--case", options.case_path, "Take the observers from this file's [acoustics], not the run's")
        ->type_name("FILE");
    add_set_option(noise, options);

    CLI::App& sweep =
        *program.add_subcommand("sweep", "Run a case for each of a key's values; call it again to resume");
    sweep.add_option("CASE", options.case_path, "The case file")->type_name("")->required();
    sweep.add_option("VALUES", sweep_list, "KEY=a,b,c")->type_name("")->required();
    sweep.add_option("--out", options.folder, "The folder for the results (results/NAME-sweep)")->type_name("DIR");
    add_case_options(sweep, options);
    sweep.add_flag("--cold", starts_cold, "Start each point from the case's initial state, not from the last point");

    CLI::App& report = *program.add_subcommand("report", "Write a run's report.html, also while it goes on");
    report.add_option("DIR", options.folder, "The run's folder")->type_name("")->required();

    CLI::App& convert = *program.add_subcommand("convert", "Write a mesh as CGNS or VTU");
    convert.add_option("MESH", files.input, "The mesh")->type_name("")->required();
    convert.add_option("OUTPUT", files.output, "A name that ends in .cgns or .vtu")->type_name("")->required();
    convert.add_flag("--force", files.may_replace, "Replace that file if it exists");

    CLI::App& devices = *program.add_subcommand("devices", "List the host and the OpenCL devices");
    devices.add_flag("--json", as_json, "List as JSON");
    devices.add_flag("--bandwidth", measures, "Measure each one's memory bandwidth");

    CLI::App& kernels = *program.add_subcommand("kernels", "Print a case's OpenCL program, to compile ahead of time");
    kernels.add_option("CASE", options.case_path, "The case file")->type_name("")->required();
    add_set_option(kernels, options);
    kernels.add_option("--lanes", lanes, "Cells for each work item (1)")->check(CLI::IsMember({1, 2, 4, 8, 16}));

    CLI::App& bench = *program.add_subcommand("bench", "Time each device's kernels against its limits");
    bench.add_option("--devices", options.devices, "auto, or a list such as host:2,opencl:0")->type_name("LIST");
    bench.add_option("--precision", bench_options.precision, "(double)")->check(CLI::IsMember({"double", "single"}));
    bench.add_option("--cells", bench_options.cells, "In the largest mesh")->check(CLI::Range(1000, 30'000'000));
    bench.add_option("--out", options.folder, "The folder for the JSON and the plot (results/bench)")->type_name("DIR");
    bench.add_flag("--json", as_json, "Print the JSON in place of the table");

    try {
        program.parse(count, words);
    } catch (const CLI::Success& request) {
        if (world.is_root()) program.exit(request);
        return ExitStatus::success;
    } catch (const CLI::ParseError& error) {
        throw InputError("{} (see bora --help){}", error.what(), likely_intent(program));
    }

    require_matching_launcher();
    if (run.parsed()) return run_case(world, options);
    if (sweep.parsed()) return sweep_case(world, options, sweep_list, starts_cold);
    if (init.parsed()) init_case(world, files);
    if (convert.parsed()) convert_mesh(world, files);
    if (report.parsed() && world.is_root()) fmt::print("Wrote {}\n", write_report(options.folder).string());
    if (check.parsed()) check_input(world, options, as_json);
    if (noise.parsed()) compute_noise(world, run_folder, options);
    if (kernels.parsed()) export_kernels(world, options, lanes);
    if (bench.parsed()) bench_devices(world, options, bench_options, as_json);
    if (devices.parsed()) list_devices(world, as_json, measures);
    world.agree();
    return ExitStatus::success;
}

}  // namespace
}  // namespace bora

int main(int count, char** words) {
    using bora::ExitStatus;
    std::signal(SIGXFSZ, SIG_IGN);        // a write past a size limit then fails like any other
    mallopt(M_MMAP_THRESHOLD, 16 << 20);  // set-up then reuses the pages that it frees, until Simulation trims them
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    const bora::MpiSession session;
    const bora::Communicator world;
    ExitStatus status{};
    try {
        status = bora::dispatch(world, count, words);
    } catch (const bora::PeerFailure& failure) {
        status = failure.status;
    } catch (const bora::Error& error) {
        status = world.fail(error.status(), error.what());
    } catch (const std::bad_alloc&) {
        status = world.fail(ExitStatus::system_failure, "out of memory; a run needs about 1 kB a cell");
    } catch (const std::exception& error) {
        status = world.fail(ExitStatus::system_failure, error.what());
    }
    return static_cast<int>(status);
}
