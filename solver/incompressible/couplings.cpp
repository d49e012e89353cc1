#include "solver/incompressible/couplings.hpp"

namespace bora {
namespace {

using kernels::BLOCK;

constexpr double least_skew = 1e-5;  // of the area

// A face as one of its cells sees it.
struct Side {
    Index face = 0, other = 0;
    Vec3 area, left_offset, right_offset;  // the offsets lead from the cells' centres to the face's
    double own_distance = 0, other_distance = 0;
    const Turn* turn = nullptr;  // from the right cell's frame to the left one's
    bool is_right = false;

    [[nodiscard]] Vec3 line() const { return is_right ? right_offset - left_offset : left_offset - right_offset; }
};

// Reads the faces back from a subdomain's arrays.
class Sides {
public:
    explicit Sides(const Subdomain& subdomain)
        : faces_(subdomain.faces),
          starts_(subdomain.sides.starts.read()),
          codes_(subdomain.sides.entries.read()),
          cells_(subdomain.face_cells.read()),
          offsets_(subdomain.face_offsets.read()),
          areas_(subdomain.face_areas.read()) {}

    template <class Visit>
    void for_each(Index slot, Visit visit) const {
        for (Index entry = starts_[slot / BLOCK] + slot % BLOCK; entry < starts_[slot / BLOCK + 1]; entry += BLOCK) {
            if (codes_[entry] / 2 < faces_.boundary.end) visit(side_of(codes_[entry] / 2, codes_[entry] % 2 != 0));
        }
    }

    // Sliced ELLPACK rows that hold the boundary faces, or the others.
    [[nodiscard]] std::vector<int> block_starts(bool of_boundary) const {
        std::vector<int> starts{0};
        for (std::size_t block = 0; block + 1 < starts_.size(); ++block) {
            std::array<int, BLOCK> lengths{};
            for (Index entry = starts_[block]; entry < starts_[block + 1]; ++entry) {
                const Index face = codes_[entry] / 2;
                if (face < faces_.boundary.end && (face >= faces_.boundary.first) == of_boundary)
                    ++lengths[entry % BLOCK];
            }
            starts.push_back(starts.back() + BLOCK * std::ranges::max(lengths));
        }
        return starts;
    }

private:
    // A face across a rotation has two copies. Lengths come from the first, so that both cells get the same bits.
    [[nodiscard]] Side side_of(Index face, bool is_right) const {
        Side side{.face = face, .other = cells_[packed_position(face, 2, is_right ? 0 : 1)], .is_right = is_right};
        Index first_copy = face;
        for (const auto& [range, turn] : faces_.turned) {
            if (face < range.first || face >= range.end + range.size()) continue;
            side.turn = &turn;
            first_copy = face < range.end ? face : face - range.size();
        }
        const Vec3 normal = unit(get_vector(areas_, first_copy, 3, 0));
        const auto distance = [&](bool of_right) {
            const Vec3 offset = get_vector(offsets_, first_copy, 6, of_right ? 3 : 0);
            return std::abs(dot(offset, normal)) + 1e-12 * norm(offset);
        };
        side.own_distance = distance(is_right);
        side.other_distance = distance(!is_right);
        const double sign = is_right ? -1 : 1;
        side.area = sign * get_vector(areas_, face, 3, 0);
        side.left_offset = get_vector(offsets_, face, 6, 0);
        side.right_offset = get_vector(offsets_, face, 6, 3);
        return side;
    }

    const FaceRanges& faces_;
    Mapped<const int> starts_, codes_, cells_;
    Mapped<const float> offsets_;
    Mapped<const kernels::scalar> areas_;
};

// Of a symmetric matrix, by the trigonometric solution of its cubic.
double largest_eigenvalue(std::array<Vec3, 3> rows) {
    const double mean = (rows[0].x + rows[1].y + rows[2].z) / 3;
    for (int axis = 0; axis < 3; ++axis) rows[axis][axis] -= mean;
    const double spread = std::sqrt((dot(rows[0], rows[0]) + dot(rows[1], rows[1]) + dot(rows[2], rows[2])) / 6);
    if (spread < 1e-3 * mean) return mean + 2 * spread;
    const double cosine = dot(rows[0], cross(rows[1], rows[2])) / (2 * spread * spread * spread);
    return mean + 2 * spread * std::cos(std::acos(std::clamp(cosine, -1.0, 1.0)) / 3);
}

// The shares of a face's two cells add up to exactly 1, in single precision too.
float share_of(const Side& side) {
    constexpr double steps = 1 << 23;
    const double left = side.is_right ? side.other_distance : side.own_distance;
    const double share = std::round(steps * left / (side.own_distance + side.other_distance)) / steps;
    return static_cast<float>(side.is_right ? 1 - share : share);
}

Vec3 aside_of(const Side& side) {
    const double left = side.is_right ? 1 - share_of(side) : share_of(side);
    return left * side.left_offset + (1 - left) * side.right_offset;
}

// The gradient stencils already hold a turned copy of each neighbour across a rotation.
class ImageFinder {
public:
    explicit ImageFinder(const Subdomain& subdomain)
        : first_(subdomain.cells.images_start()),
          starts_(subdomain.stencils.starts.read()),
          members_(subdomain.stencils.entries.read()),
          sources_(subdomain.image_sources.read()),
          turns_(subdomain.image_turns.read()) {}

    [[nodiscard]] Index column_of(Index slot, const Side& side) const {
        if (side.turn == nullptr) return side.other;
        const Turn wanted = side.is_right ? side.turn->inverse() : *side.turn;
        for (Index entry = starts_[slot / BLOCK] + slot % BLOCK; entry < starts_[slot / BLOCK + 1]; entry += BLOCK) {
            const Index image = members_[entry] - first_;
            if (image < 0 || sources_[image] != side.other) continue;
            const auto misses = [&](int row) { return norm(get_vector(turns_, image, 9, 3 * row) - wanted.rows[row]); };
            if (misses(0) + misses(1) + misses(2) < 1e-6) return members_[entry];
        }
        return side.other;  // a cell on the axis, which the rotation leaves in its place
    }

private:
    Index first_;
    Mapped<const int> starts_, members_, sources_;
    Mapped<const kernels::scalar> turns_;
};

}  // namespace

// The projection multiplies each mode of the velocity by 1 - k, where k is at most the largest eigenvalue of any cell's
// sum of area * distance * n n^T, over its volume. On an orthogonal mesh that is the identity.
std::vector<double> find_stiffenings(const Subdomain& subdomain) {
    constexpr double highest = 1.9;
    const Sides sides(subdomain);
    const auto volumes = subdomain.volumes.read();
    std::vector<double> factors(volumes.size(), 1);
#pragma omp parallel for
    for (Index slot = 0; slot < count_of(volumes); ++slot) {
        if (volumes[slot] == 0) continue;
        std::array<Vec3, 3> sum{};
        sides.for_each(slot, [&](const Side& side) {
            const Vec3 weighted = side.own_distance / (volumes[slot] * norm(side.area)) * side.area;
            for (int axis = 0; axis < 3; ++axis) sum[axis] += side.area[axis] * weighted;
        });
        factors[slot] = std::max(1.0, largest_eigenvalue(sum) / highest);
    }
    return factors;
}

Couplings::Couplings(const Subdomain& subdomain, std::span<const double> stiffenings, Vec3 lift,
                     const std::function<bool(const Subdomain::BoundaryFace&)>& is_open) {
    describe_rim(subdomain, stiffenings, is_open);
    Device& device = subdomain.device;
    const Sides sides(subdomain);
    const ImageFinder images(subdomain);
    const std::vector<int> starts = sides.block_starts(false);
    const auto size = static_cast<std::size_t>(starts.back());
    std::vector<int> columns(size);
    std::vector<kernels::scalar> all_areas(3 * size);
    std::vector<float> all_shares(size), all_conductances(size), all_skews(3 * size), all_asides(3 * size),
        all_lifts(size);
#pragma omp parallel for
    for (Index slot = 0; slot < subdomain.cells.own().end; ++slot) {
        Index entry = starts[slot / BLOCK] + slot % BLOCK;
        sides.for_each(slot, [&](const Side& side) {
            if (side.face >= subdomain.faces.boundary.first) return;
            const double stiffening = std::max(stiffenings[slot], stiffenings[side.other]);
            const double conductance = stiffening * norm(side.area) / (side.own_distance + side.other_distance);
            const Vec3 skew = side.area - conductance * side.line();
            const Vec3 aside = aside_of(side);
            columns[entry] = images.column_of(slot, side);
            all_shares[entry] = share_of(side);
            all_conductances[entry] = static_cast<float>(conductance);
            all_lifts[entry] = static_cast<float>(dot(lift, side.line()));
            put_vector(std::span(all_areas), entry, 3, 0, side.area);
            if (norm(skew) > least_skew * norm(side.area)) put_vector(std::span(all_skews), entry, 3, 0, skew);
            if (norm(cross(aside, unit(side.area))) > least_skew * norm(side.line()))
                put_vector(std::span(all_asides), entry, 3, 0, aside);
            entry += BLOCK;
        });
        for (; entry < starts[slot / BLOCK + 1]; entry += BLOCK) columns[entry] = slot;
    }
    const auto unless_zero = [&](std::span<const float> values) {
        const bool is_zero = std::ranges::all_of(values, [](float value) { return value == 0; });
        return DeviceArray<float>(device, is_zero ? values.first(0) : values);
    };
    links = {{device, starts}, {device, columns}};
    areas = {device, all_areas};
    shares = {device, all_shares};
    conductances = {device, all_conductances};
    skews = unless_zero(all_skews);
    asides = unless_zero(all_asides);
    lifts = {device, std::span<const float>(all_lifts).first(lift == Vec3{} ? 0 : size)};
}

void Couplings::describe_rim(const Subdomain& subdomain, std::span<const double> stiffenings,
                             const std::function<bool(const Subdomain::BoundaryFace&)>& is_open) {
    const Sides sides(subdomain);
    const auto offsets = subdomain.face_offsets.read();
    const std::vector<int> starts = sides.block_starts(true);
    std::vector<int> faces(starts.back(), count_of(subdomain.boundary_faces));
    std::vector<float> open(subdomain.boundary_faces.size());
    for (Index slot = 0; slot < subdomain.cells.own().end; ++slot) {
        Index entry = starts[slot / BLOCK] + slot % BLOCK;
        if (entry >= starts[slot / BLOCK + 1]) continue;
        sides.for_each(slot, [&](const Side& side) {
            const Index face = side.face - subdomain.faces.boundary.first;
            if (face < 0) return;
            faces[std::exchange(entry, entry + BLOCK)] = face;
            if (is_open(subdomain.boundary_faces[face]))
                open[face] = static_cast<float>(stiffenings[slot] * norm(side.area) / side.own_distance);
            const Vec3 aside = cross(get_vector(offsets, side.face, 6, 0), unit(side.area));
            has_skewed_rim = has_skewed_rim || norm(aside) > least_skew * side.own_distance;
        });
    }
    rim = {{subdomain.device, starts}, {subdomain.device, faces}};
    openings = {subdomain.device, open};
}

}  // namespace bora
