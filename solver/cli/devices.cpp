#include <nlohmann/json.hpp>

#include "opencl/device/host_device.hpp"
#include "opencl/device/limits.hpp"
#include "opencl/device/opencl_device.hpp"
#include "solver/cli/commands.hpp"
#include "solver/compressible/model.hpp"
#include "solver/domain/device_choice.hpp"

namespace bora {

void list_devices(const Communicator& world, bool as_json, bool measures) {
    const std::vector<DeviceChoice> automatic = choose_devices(world, "auto");
    if (!world.is_root()) return;
    std::vector<DeviceInfo> infos = list_opencl_devices();
    infos.insert(infos.begin(), describe_host(automatic.front().number));

    nlohmann::ordered_json json = nlohmann::ordered_json::array();
    for (int i = 0; i < count_of(infos); ++i) {
        const DeviceInfo& info = infos[i];
        const DeviceChoice choice = info.is_host ? automatic.front() : DeviceChoice{false, i - 1};
        const bool is_automatic = info.has_double && info.has_compiler && std::ranges::any_of(automatic, [&](auto own) {
                                      return own.is_host == choice.is_host && own.number == choice.number;
                                  });
        nlohmann::ordered_json entry{
            {"name", info.label},
            {"kind", info.is_host ? "host" : "opencl"},
            {"index", info.is_host ? nlohmann::ordered_json() : nlohmann::ordered_json(choice.number)},
            {"description", info.name},
            {"precision", info.has_double ? "double" : "single"},
            {"memory", info.memory},
            {"lanes", info.lanes},
            {"automatic", is_automatic}};
        std::string line = fmt::format("{:<10}{:<8}{:>7.1f} GB  ", info.label, info.has_double ? "double" : "single",
                                       1e-9 * static_cast<double>(info.memory));
        if (measures && info.has_compiler) {
            Timeline timeline;
            const KernelOptions options{make_model({}, 3), !info.has_double};
            const double bandwidth = measure_limits(*open_devices({choice}, options, timeline).front()).bandwidth;
            entry["bandwidth"] = bandwidth;
            line += fmt::format("{:>7.1f} GB/s  ", 1e-9 * bandwidth);
        }
        json.push_back(entry);
        if (!as_json) fmt::print("{}{}{}\n", line, info.name, is_automatic ? "  (used by default)" : "");
    }
    if (as_json) fmt::print("{}\n", json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

}  // namespace bora
