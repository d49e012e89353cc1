#pragma once

#include <cstdint>

#include "solver/domain/cell_array.hpp"
#include "support/error.hpp"

namespace bora {

// Every rank holds the same arrays. The root's scalars are written, and every rank reads them.
struct Checkpoint {
    std::map<std::string, std::int64_t> integers;
    std::map<std::string, double> reals;
    CellArrays arrays;

    // Any number of rows on each rank, under the same names. They come back in their order, but split evenly among the
    // ranks: so let each row carry its key, or gather them with Communicator::gather_rows().
    CellArrays tables;

    // Throws an InputError if the run that wrote the checkpoint had no such array.
    [[nodiscard]] const std::vector<double>& array(const std::string& name, int columns) const;
};

inline const std::vector<double>& Checkpoint::array(const std::string& name, int columns) const {
    const auto found = arrays.find(name);
    if (found == arrays.end() || found->second.columns != columns) {
        throw InputError("the checkpoint has no array \"{}\" of {} columns: it comes from a run of other equations",
                         name, columns);
    }
    return found->second.values;
}

}  // namespace bora
