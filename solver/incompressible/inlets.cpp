#include "solver/incompressible/inlets.hpp"

#include <map>

namespace bora {

Inlets::Inlets(const LiquidFlow& flow, const PressureMatrix& pressure)
    : flow_(flow), flows_(flow.make_array([](const Subdomain& subdomain) { return subdomain.boundary_faces.size(); })) {
    for (const Boundary& boundary : flow.settings.boundaries) {
        if (boundary.type == BoundaryType::inlet &&
            (boundary.turbulence || std::ranges::any_of(*boundary.velocity, &Formula::varies_in_time)))
            varies_in_time_ = true;
    }
    for (std::size_t part = 0; part < flow.parts.size(); ++part) {
        const Subdomain& subdomain = flow.parts[part].subdomain;
        const auto cells = subdomain.face_cells.read();
        const auto openings = flow.parts[part].couplings.openings.read();
        for (Index i = 0; i < count_of(subdomain.boundary_faces); ++i) {
            const Subdomain::BoundaryFace& face = subdomain.boundary_faces[i];
            const BoundaryType type = flow.settings.boundaries[face.boundary].type;
            if (face.cell < 0 || openings[i] > 0 || (type != BoundaryType::inlet && type != BoundaryType::farfield))
                continue;
            const Index slot = cells[packed_position(subdomain.faces.boundary.first + i, 2, 0)];
            faces_.push_back({part, i, pressure.regions[part][slot]});
        }
    }
}

void Inlets::update(double time) {
    const double tangent = flow_.domain.is_single() ? 1e-6 : 1e-9;
    if (std::exchange(is_set_, true) && !varies_in_time_) return;
    {
        std::vector<Mapped<const kernels::scalar>> givens;
        for (const LiquidFlow::Part& part : flow_.parts) givens.push_back(part.givens.array().read());
        for (Face& face : faces_) {
            const Vec3 area = flow_.parts[face.part].subdomain.boundary_faces[face.face].geometry.area;
            const Vec3 velocity =
                get_vector(givens[face.part], face.face, kernels::GIVEN_COUNT, kernels::GIVEN_VELOCITY);
            face.flow = std::abs(dot(area, velocity)) > tangent * norm(area) * norm(velocity) ? dot(area, velocity) : 0;
        }
    }
    balance(time);
    std::vector<Mapped<kernels::scalar>> flows;
    for (auto& array : flows_) std::ranges::fill(flows.emplace_back(array.overwrite()), 0);
    for (const Face& face : faces_) flows[face.part][face.face] = face.flow;
}

void Inlets::balance(double time) {
    constexpr double largest_excess = 0.02;
    struct Total {
        GlobalIndex region = 0;
        double net = 0, gross = 0;
    };
    std::map<GlobalIndex, Total> totals;
    const auto add = [&](const Total& term) {
        Total& total = totals[term.region];
        total = {term.region, total.net + term.net, total.gross + term.gross};
    };
    for (const Face& face : faces_) {
        if (face.region != PressureMatrix::open_region) add({face.region, face.flow, std::abs(face.flow)});
    }
    std::vector<Total> own;
    for (const auto& [region, total] : std::exchange(totals, {})) own.push_back(total);
    std::ranges::for_each(flow_.crew.world.gather_rows<Total>(own).values, add);

    for (Face& face : faces_) {
        const Total& total = totals[face.region];
        if (total.gross == 0) continue;
        const Subdomain::BoundaryFace& place = flow_.parts[face.part].subdomain.boundary_faces[face.face];
        if (std::abs(total.net) > largest_excess * total.gross) {
            throw InputError(
                "boundary '{}': at time {:.6g} the inlets bring a net volume of {:.6g} a unit of time into fluid that "
                "has no 'outlet', and it cannot be compressed",
                flow_.domain.mesh().boundaries[place.boundary].name, time, -total.net);
        }
        face.flow -= std::abs(face.flow) * total.net / total.gross;
    }
    flow_.crew.world.agree();
}

}  // namespace bora
