#include "solver/output/summary.hpp"

#include <nlohmann/json.hpp>

#include "support/atomic_file.hpp"

namespace bora {
namespace {

using Json = nlohmann::ordered_json;

std::string to_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

// NOLINTNEXTLINE: the library's own macro
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceReport, rank, label, name, cells, kernel_seconds)

std::vector<DeviceReport> report_devices(const Domain& domain, const Timeline& timeline) {
    std::vector<DeviceReport> own;
    for (const Subdomain& subdomain : domain.subdomains()) {
        const DeviceInfo& info = subdomain.device.info();
        if (!own.empty() && own.back().label == info.label) {  // another part of the same device
            own.back().cells += subdomain.own_count;
            continue;
        }
        DeviceReport& report =
            own.emplace_back(DeviceReport{domain.world().rank(), info.label, info.name, subdomain.own_count, {}});
        for (const auto& [kernel, total] : timeline.tracks()[subdomain.device.track()].totals) {
            report.kernel_seconds.emplace(kernel, total.seconds);
        }
    }
    const Ragged<std::uint8_t> of_rank = domain.world().gather_rows<std::uint8_t>(nlohmann::json::to_cbor(own));
    std::vector<DeviceReport> all;
    for (std::size_t rank = 0; rank < of_rank.size(); ++rank) {
        for (const auto& report : nlohmann::json::from_cbor(of_rank[rank].begin(), of_rank[rank].end()))
            all.push_back(report);
    }
    return all;
}

void write_summary(const std::filesystem::path& path, const Summary& summary) {
    const auto vector = [&](Vec3 v) { return summary.dimension == 2 ? Json{v.x, v.y} : Json{v.x, v.y, v.z}; };
    const StepRecord& last = summary.last;
    Json json{{"status", summary.status},
              {"steps", last.progress.step},
              {"time", last.progress.time},
              {"cells", summary.cells},
              {"residual_drop", last.residual_drop},
              {"residual_evaluations", last.progress.residual_evaluations},
              {"redone_cells", last.progress.redone_cells}};
    if (!summary.failure.empty()) json["failure"] = summary.failure;
    if (const auto& c = last.coefficients) json["coefficients"] = {{"cl", c->cl}, {"cd", c->cd}, {"cm", c->cm}};

    Json& boundaries = json["boundaries"] = Json::object();
    for (const auto& [name, load] : summary.boundaries) {
        boundaries[name] = {{"area", load.area},
                            {"force", vector(load.force())},
                            {"pressure_force", vector(load.pressure_force)},
                            {"viscous_force", vector(load.viscous_force)},
                            {"mass_flow", load.mass_flow},
                            {"heat_flow", load.heat_flow}};
    }
    Json& probes = json["probes"] = Json::object();
    for (std::size_t i = 0; i < last.probes.size(); ++i) {
        const ProbeValue& value = last.probes[i];
        probes[summary.probe_names[i]] = {{"density", value.density},
                                          {"pressure", value.pressure},
                                          {"temperature", value.temperature},
                                          {"velocity", vector(value.velocity)}};
    }
    for (const auto& [name, value] : last.readings) json[name] = value;
    for (const auto& [keys, value] : summary.entries) {
        Json* place = &json;
        for (const std::string& key : keys) place = &(*place)[key];
        *place = value;
    }
    for (const DeviceReport& device : summary.devices) {
        json["devices"].push_back({{"name", device.label},
                                   {"description", device.name},
                                   {"rank", device.rank},
                                   {"cells", device.cells},
                                   {"kernel_seconds", device.kernel_seconds}});
    }
    json["files"] = summary.files;
    json["performance"] = {{"overlap", summary.overlap},
                           {"steps", summary.steps_timed},
                           {"residual_evaluations", summary.evaluations_timed},
                           {"moves", summary.moves},
                           {"seconds", summary.seconds}};
    write_atomically(path, to_text(json, 2) + "\n");
}

}  // namespace bora
