#include "mesh_io/wall_distance.hpp"

#include <algorithm>
#include <limits>

#include "mesh_io/face_tree.hpp"
#include "mesh_io/periodic_images.hpp"
#include "mesh_io/surface.hpp"

namespace bora {
namespace {

constexpr double unreached = std::numeric_limits<double>::max();
constexpr std::size_t run_length = 512;  // points that stay together, since each starts from the last one's face
constexpr GlobalIndex samples_a_piece = 256;

// Rank r holds piece r % count, so most pieces have several holders, which share the work.
struct Pieces {
    int count, ranks;

    [[nodiscard]] int held_by(int rank) const { return rank % count; }
    [[nodiscard]] int holder(int piece, std::size_t turn) const {
        const int holders = (ranks - piece + count - 1) / count;
        return piece + count * static_cast<int>(turn % holders);
    }
};

struct Question {
    Vec3 point;
    double squared_distance = unreached;  // the least so far
};

std::vector<Facet> own_wall_faces(const Communicator& world, const Mesh& mesh, std::span<const Index> walls) {
    const Surface surface =
        extract_surface(world, mesh, [&](Index boundary) { return std::ranges::count(walls, boundary) > 0; });
    std::vector<Facet> faces;
    faces.reserve(surface.faces.size());
    for (Index face = 0; face < count_of(surface.faces); ++face) {
        const Polygon corners = surface.elements.polygon(face);
        if (corners.size <= max_face_nodes) {
            std::ranges::copy(corners, faces.emplace_back(Facet{corners.size}).corners.begin());
            continue;
        }
        for_each_triangle(corners, {}, [&](Vec3 a, Vec3 b, Vec3 c) { faces.push_back({3, {a, b, c}}); });
    }
    return faces;
}

// The pieces are slabs across the wall's length, with about equal numbers of faces.
std::vector<Facet> deal_out(const Communicator& world, std::vector<Facet> faces, GlobalIndex total, Pieces pieces) {
    const GlobalIndex stride = std::max<GlobalIndex>(1, total / (samples_a_piece * pieces.count));
    std::vector<Facet> samples;
    for (std::size_t face = 0; face < faces.size(); face += stride) samples.push_back(faces[face]);
    samples = world.gather_rows(std::span<const Facet>(samples)).values;
    const FittedBox box = FittedBox::around(samples);
    const Vec3 length =
        box.axes[std::ranges::max(std::array{0, 1, 2}, {}, [&](int axis) { return box.half_sizes[axis]; })];
    const auto height = [&](const Facet& face) { return dot(mean(face), length); };
    std::ranges::sort(samples, {}, height);
    std::vector<double> cuts(pieces.count - 1);
    for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
        cuts[cut] = height(samples[(cut + 1) * samples.size() / pieces.count]);
    }

    // A piece's holders first get a part each, so that no rank has to send many copies of many faces.
    faces = world.send_each(std::move(faces), [&](const Facet& face) {
        const auto piece = static_cast<int>(std::ranges::upper_bound(cuts, height(face)) - cuts.begin());
        return pieces.holder(piece, std::hash<double>()(height(face)));
    });
    Ragged<Facet> copies;
    for (int rank = 0; rank < world.size(); ++rank) {
        const bool is_fellow = pieces.held_by(rank) == pieces.held_by(world.rank());
        copies.push_back(std::span(faces).first(is_fellow ? faces.size() : 0));
    }
    faces = world.exchange(std::move(copies)).values;
    if (faces.empty()) faces.push_back(samples[0]);  // equal cuts leave a piece empty, and a tree needs a face
    return faces;
}

class DistributedWall {
public:
    DistributedWall(const Communicator& world, std::vector<Facet> own_piece, Pieces pieces,
                    std::vector<Transform> images)
        : world_(world),
          pieces_(pieces),
          images_(std::move(images)),
          tree_(std::move(own_piece)),
          bounds_(world.gather(tree_.bounds())) {}

    // The piece that seems nearest is asked first, and its answer rules out most of the others.
    void answer(std::vector<Question>& questions) const {
        if (pieces_.count == 1) return answer_from_own_piece(questions);
        std::vector<int> first_asked(questions.size());
#pragma omp parallel for
        for (std::size_t i = 0; i < questions.size(); ++i) first_asked[i] = nearest_piece(questions[i].point);
        ask(questions, [&](std::size_t i, int piece) { return piece == first_asked[i]; });
        ask(questions, [&](std::size_t i, int piece) {
            return piece != first_asked[i] && squared_gap(questions[i].point, piece) < questions[i].squared_distance;
        });
    }

private:
    [[nodiscard]] double squared_gap(Vec3 point, int piece) const {
        double least = unreached;
        for (const Transform& image : images_) least = std::min(least, bounds_[piece].squared_distance(image(point)));
        return least;
    }

    [[nodiscard]] int nearest_piece(Vec3 point) const {
        std::pair nearest{unreached, 0};
        for (int piece = 0; piece < pieces_.count; ++piece) {
            nearest = std::min(nearest, {squared_gap(point, piece), piece});
        }
        return nearest.second;
    }

    void answer_from_own_piece(std::vector<Question>& questions) const {
#pragma omp parallel for schedule(dynamic)
        for (std::size_t first = 0; first < questions.size(); first += run_length) {
            FaceTree::Nearest nearest{};
            for (std::size_t i = first; i < std::min(first + run_length, questions.size()); ++i) {
                nearest.squared_distance = questions[i].squared_distance;
                tree_.try_face(questions[i].point, nearest.face, nearest);
                for (const Transform& image : images_) tree_.search(image(questions[i].point), nearest);
                questions[i].squared_distance = nearest.squared_distance;
            }
        }
    }

    template <class IsFor>
    void ask(std::vector<Question>& questions, IsFor is_for) const {
        std::vector<std::vector<Index>> places(world_.size());
#pragma omp parallel for schedule(dynamic)
        for (int piece = 0; piece < pieces_.count; ++piece) {
            const bool is_own = piece == pieces_.held_by(world_.rank());
            for (Index i = 0; i < count_of(questions); ++i) {
                if (!is_for(i, piece)) continue;
                places[is_own ? world_.rank() : pieces_.holder(piece, world_.rank() + i / run_length)].push_back(i);
            }
        }
        Ragged<Question> travelling;
        for (const auto& row : places) {
            for (const Index i : row) travelling.values.push_back(questions[i]);
            travelling.end_row();
        }
        travelling = world_.exchange(std::move(travelling));
        answer_from_own_piece(travelling.values);
        travelling = world_.exchange(std::move(travelling));
        auto reply = travelling.values.begin();
        for (const auto& row : places) {
            for (const Index i : row) {
                questions[i].squared_distance = std::min(questions[i].squared_distance, reply++->squared_distance);
            }
        }
    }

    Communicator world_;
    Pieces pieces_;
    std::vector<Transform> images_;
    FaceTree tree_;
    std::vector<FittedBox> bounds_;  // by rank, and so by piece
};

}  // namespace

std::vector<double> wall_distances(const Communicator& world, const Mesh& mesh, std::span<const Index> wall_boundaries,
                                   std::span<const Vec3> points, GlobalIndex faces_a_piece) {
    std::vector<double> distances(points.size(), distance_without_wall);
    std::vector<Facet> faces = own_wall_faces(world, mesh, wall_boundaries);
    const GlobalIndex total = world.sum(GlobalIndex{count_of(faces)});
    if (total == 0) return distances;

    const Pieces pieces{static_cast<int>(std::min<GlobalIndex>((total - 1) / faces_a_piece + 1, world.size())),
                        world.size()};
    faces = deal_out(world, std::move(faces), total, pieces);
    const DistributedWall wall(world, std::move(faces), pieces, periodic_images(world, mesh));
    std::vector<Question> questions(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) questions[i].point = points[i];
    wall.answer(questions);
    for (std::size_t i = 0; i < points.size(); ++i) distances[i] = std::sqrt(questions[i].squared_distance);
    return distances;
}

}  // namespace bora
