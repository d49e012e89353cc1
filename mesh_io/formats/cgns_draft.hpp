#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/atomic_file.hpp"
#include "support/communicator.hpp"

namespace bora {

// A new CGNS file, in HDF5. Every call is collective. The library is serial, so the root writes, taking one rank's
// part of an array at a time.
class CgnsDraft {
public:
    using Node = double;

    CgnsDraft(const Communicator& world, const std::filesystem::path& path);
    CgnsDraft(const CgnsDraft&) = delete;
    CgnsDraft& operator=(const CgnsDraft&) = delete;
    ~CgnsDraft();

    [[nodiscard]] Node root() const { return root_; }

    // These take the root rank's values.
    Node add(Node parent, const std::string& name, const char* label);
    Node add_text(Node parent, const std::string& name, const char* label, const std::string& text);
    Node add_integers(Node parent, const std::string& name, const char* label, const std::vector<GlobalIndex>& values,
                      std::vector<GlobalIndex> extents = {});

    // A DataArray_t. Each row is one run of it, to which the ranks add in turn. T is double or GlobalIndex.
    template <class T>
    void add_array(Node parent, const std::string& name, const Ragged<T>& runs);

    void commit();

private:
    Node add_node(Node parent, const std::string& name, const char* label, const char* type,
                  const std::vector<GlobalIndex>& extents, const void* values);
    void write_part(Node node, GlobalIndex first, std::size_t count, const void* values) const;
    void check(int status) const;

    Communicator world_;
    std::string name_;
    std::optional<Draft> draft_;
    int handle_ = 0;
    Node root_ = 0;
};

}  // namespace bora
