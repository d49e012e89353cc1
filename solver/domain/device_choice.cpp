#include "solver/domain/device_choice.hpp"

#include <omp.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <sstream>

#include "opencl/device/host_device.hpp"
#include "opencl/device/opencl_device.hpp"
#include "solver/domain/node.hpp"
#include "support/suggest.hpp"

namespace bora {
namespace {

constexpr int most_threads = 4096;

DeviceChoice parse_device(const std::string& entry, int default_threads) {
    const std::string word = entry.substr(0, entry.find('='));
    const std::size_t colon = word.find(':');
    const std::string kind = word.substr(0, colon);
    if (kind != "host" && kind != "opencl") {
        throw InputError("--devices: '{}' is not a device; give auto, or a list such as host:2,opencl:0{}", word,
                         did_you_mean(kind, {"auto", "host", "opencl"}));
    }
    DeviceChoice choice{kind == "host", kind == "host" ? default_threads : 0};
    if (word != entry) choice.program = entry.substr(word.size() + 1);
    if (word != entry && (choice.is_host || choice.program.empty()))
        throw InputError("--devices: in '{}', give an OpenCL device and its program, as in opencl:0=kernels.bin",
                         entry);
    if (colon == std::string::npos) return choice;
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data() + colon + 1, end, choice.number);
    if (error != std::errc() || stop != end || choice.number < (choice.is_host ? 1 : 0) ||
        choice.number > most_threads) {
        throw InputError(
            "--devices: in '{}', the colon must be followed by {}", word,
            choice.is_host ? fmt::format("1 to {} threads", most_threads) : "an index from 'bora devices'");
    }
    return choice;
}

std::vector<DeviceChoice> parse_list(const std::string& request, int default_threads) {
    std::vector<DeviceChoice> choices;
    std::istringstream words(request + ",");
    for (std::string word; std::getline(words >> std::ws, word, ',');) {
        const DeviceChoice choice = parse_device(word, default_threads);
        const auto is_same = [&](const DeviceChoice& other) {
            return other.is_host == choice.is_host && (choice.is_host || other.number == choice.number);
        };
        if (std::ranges::any_of(choices, is_same)) throw InputError("--devices: '{}' is listed twice", word);
        choices.push_back(choice);
    }
    return choices;
}

// The host, and this rank's share of the accelerators. An OpenCL CPU device is the host over again.
std::vector<DeviceChoice> choose_automatically(const Communicator& world, const Node& node, int threads) {
    std::vector<int> indices;
    std::vector<std::uint64_t> identities;
    const std::vector<DeviceInfo>& all = list_opencl_devices();
    for (int index = 0; index < count_of(all); ++index) {
        if (all[index].is_cpu) continue;
        indices.push_back(index);
        identities.push_back(all[index].identity);
    }
    world.agree();
    const std::vector<bool> is_own = node.claim(identities);
    std::vector<DeviceChoice> choices{{true, threads, true}};
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (is_own[i]) choices.push_back({false, indices[i], true});
    }
    return choices;
}

// Other ranks may choose automatically, and they wait for this one's claim.
std::vector<DeviceChoice> choose_as_listed(const Communicator& world, const Node& node, const std::string& request,
                                           int threads) {
    world.agree();
    static_cast<void>(node.claim({}));
    return parse_list(request, threads);
}

void require_present(int index) {
    const std::vector<DeviceInfo>& all = list_opencl_devices();
    if (all.empty()) throw InputError("--devices: there is no opencl:{}, as no OpenCL driver offers a device", index);
    if (index >= count_of(all)) {
        throw InputError("--devices: there is no opencl:{}; 'bora devices' lists 0 to {}", index, all.size() - 1);
    }
}

const char* obstacle_of(const DeviceChoice& choice, bool is_single) {
    if (choice.is_host) return nullptr;
    const DeviceInfo& info = list_opencl_devices()[choice.number];
    if (!is_single && !info.has_double) return "has no double precision; it needs execution.precision = \"single\"";
    if (!info.has_compiler && choice.program.empty()) return "has no compiler; it needs a program from 'bora kernels'";
    return nullptr;
}

}  // namespace

std::vector<DeviceChoice> choose_devices(const Communicator& world, const std::string& request) {
    const Node node(world);
    const int default_threads = std::getenv("OMP_NUM_THREADS") != nullptr ? omp_get_max_threads() : node.own_cores();
    node.bind(most_threads);  // a driver's threads inherit the binding when it starts, so start them unbound
    auto choices = request == "auto" ? choose_automatically(world, node, default_threads)
                                     : choose_as_listed(world, node, request, default_threads);

    int threads = default_threads;
    bool shares_cores = false;
    for (const DeviceChoice& choice : choices) {
        if (choice.is_host) {
            threads = choice.number;
        } else {
            require_present(choice.number);
            shares_cores = shares_cores || list_opencl_devices()[choice.number].is_cpu;
        }
    }
    if (!shares_cores) node.bind(threads);
    omp_set_num_threads(threads);
    return choices;
}

std::vector<std::string> drop_unfit(std::vector<DeviceChoice>& choices, bool is_single) {
    std::vector<std::string> lines;
    std::erase_if(choices, [&](const DeviceChoice& choice) {
        const char* obstacle = obstacle_of(choice, is_single);
        if (obstacle == nullptr) return false;
        const DeviceInfo& info = list_opencl_devices()[choice.number];
        if (!choice.is_automatic) throw InputError("--devices: {}, {}, {}", info.label, info.name, obstacle);
        lines.push_back(fmt::format("Left out: {}, {}, {}", info.label, info.name, obstacle));
        return true;
    });
    return lines;
}

std::vector<std::unique_ptr<Device>> open_devices(const std::vector<DeviceChoice>& choices,
                                                  const KernelOptions& options, Timeline& timeline) {
    std::vector<std::unique_ptr<Device>> devices;
    for (const DeviceChoice& choice : choices) {
        for (int part = 0; part < choice.parts; ++part) {
            devices.push_back(choice.is_host ? open_host_device(choice.number, options.is_single, timeline)
                                             : open_opencl_device(choice.number, options, timeline, choice.program,
                                                                  1.0 / choice.parts));
        }
    }
    return devices;
}

}  // namespace bora
