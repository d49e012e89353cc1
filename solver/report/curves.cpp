#include "solver/report/curves.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>

namespace bora {
namespace {

constexpr std::size_t most_stretches = 2000;

// Keeps the lowest and the highest point of each stretch of rows, and doubles the stretches when there are too many.
class Envelope {
public:
    void add(double x, double y) {
        if (count_ % length_ == 0 && stretches_.size() == most_stretches) {
            for (std::size_t i = 0; i < most_stretches / 2; ++i)
                stretches_[i] = joined(stretches_[2 * i], stretches_[2 * i + 1]);
            stretches_.resize(most_stretches / 2);
            length_ *= 2;
        }
        last_ = {x, y};
        if (count_++ % length_ == 0) stretches_.push_back({last_, last_});
        stretches_.back() = joined(stretches_.back(), {last_, last_});
    }

    void copy_to(Curve& curve) const {
        const auto append = [&](const Point& point) {
            if (!curve.x.empty() && curve.x.back() == point.x && curve.y.back() == point.y) return;
            curve.x.push_back(point.x);
            curve.y.push_back(point.y);
        };
        for (const auto& [low, high] : stretches_) {
            append(low.x < high.x ? low : high);
            append(low.x < high.x ? high : low);
        }
        if (count_ > 0) append(last_);
    }

private:
    struct Point {
        double x, y;
    };
    struct Stretch {
        Point low, high;
    };

    static Stretch joined(const Stretch& a, const Stretch& b) {
        return {b.low.y < a.low.y ? b.low : a.low, b.high.y > a.high.y ? b.high : a.high};
    }

    std::vector<Stretch> stretches_;
    std::size_t count_ = 0, length_ = 1;
    Point last_{};
};

std::string_view take_cell(std::string_view& line) {
    const std::string_view cell = line.substr(0, line.find_first_of(",\r"));
    line.remove_prefix(std::min(cell.size() + 1, line.size()));
    return cell;
}

// Undoes csv_text().
std::string take_name(std::string_view& line) {
    std::string name;
    while (line.starts_with('"')) {
        const std::size_t end = std::min(line.find('"', 1), line.size());
        name += line.substr(1, end - 1);
        line.remove_prefix(std::min(end + 1, line.size()));
        if (line.starts_with('"')) name += '"';
    }
    name += take_cell(line);
    return name.starts_with('\'') && name.find_first_of("=+-@") == 1 ? name.substr(1) : name;
}

double number_in(std::string_view cell) {
    double value = NAN;
    std::from_chars(cell.data(), cell.data() + cell.size(), value);
    return value;
}

}  // namespace

std::vector<Curve> read_curves(const std::filesystem::path& path, std::size_t most_columns) {
    std::ifstream file(path);
    std::string text;
    std::getline(file, text);
    std::string_view line = text;
    std::vector<Curve> curves;
    for (take_cell(line); !line.empty() && curves.size() < most_columns;) curves.push_back({take_name(line)});
    std::vector<Envelope> envelopes(curves.size());
    while (std::getline(file, text) && !file.eof()) {
        line = text;
        const double x = number_in(take_cell(line));
        for (Envelope& envelope : envelopes) {
            if (const double y = number_in(take_cell(line)); std::isfinite(x + y)) envelope.add(x, y);
        }
    }
    for (std::size_t i = 0; i < curves.size(); ++i) envelopes[i].copy_to(curves[i]);
    return curves;
}

}  // namespace bora
