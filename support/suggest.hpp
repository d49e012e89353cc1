#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bora {

std::string lower_case(std::string text);

// The candidate that `word` most likely misspells or shortens, if any is near enough.
std::optional<std::string> closest(std::string_view word, const std::vector<std::string>& candidates);

// "; did you mean 'NAME'?" or nothing, to end a message with.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates);

// "'a', 'b', 'c'", or "none".
std::string quoted_list(const std::vector<std::string>& names, std::string_view separator = ", ");

}  // namespace bora
