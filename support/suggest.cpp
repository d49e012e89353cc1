#include "support/suggest.hpp"

#include <algorithm>
#include <cctype>
#include <limits>
#include <numeric>

namespace bora {
namespace {

// Insertions, deletions, replacements and swaps of neighbours count one each.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1), previous(b.size() + 1), row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

bool is_part_of(std::string_view part, std::string_view whole) {
    return part.size() >= 3 && whole.find(part) != std::string_view::npos;
}

}  // namespace

std::string lower_case(std::string text) {
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

std::optional<std::string> closest(std::string_view word, const std::vector<std::string>& candidates) {
    const std::string typed = lower_case(std::string(word));
    std::optional<std::string> best;
    std::size_t least = std::numeric_limits<std::size_t>::max();
    for (const std::string& candidate : candidates) {
        const std::string name = lower_case(candidate);
        const std::size_t distance = edit_distance(typed, name);
        const bool misspelt = 3 * distance <= std::max(typed.size(), name.size());
        if (distance < least && (misspelt || is_part_of(typed, name) || is_part_of(name, typed))) {
            best = candidate;
            least = distance;
        }
    }
    return best;
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates) {
    const auto name = closest(word, candidates);
    return name ? "; did you mean '" + *name + "'?" : "";
}

std::string quoted_list(const std::vector<std::string>& names, std::string_view separator) {
    std::string list;
    for (const std::string& name : names) list.append(list.empty() ? "" : separator).append("'" + name + "'");
    return list.empty() ? "none" : list;
}

}  // namespace bora
