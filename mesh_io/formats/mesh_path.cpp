#include "mesh_io/formats/mesh_path.hpp"

#include <lzma.h>
#include <zlib.h>

#include <cctype>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>

#include "support/cache_folder.hpp"

namespace bora {
namespace {

namespace fs = std::filesystem;

constexpr unsigned chunk_bytes = 1 << 17;
constexpr std::int64_t size_of_any_ratio = 1 << 30;
constexpr std::int64_t highest_ratio = 1000;
constexpr std::uint64_t most_xz_memory = 1 << 28;  // xz -9 needs a quarter of it

class Output {
public:
    Output(const fs::path& source, const fs::path& target)
        : source_(source.string()),
          limit_(std::max(size_of_any_ratio, highest_ratio * static_cast<std::int64_t>(fs::file_size(source)))),
          file_(target, target.parent_path()) {}

    [[nodiscard]] std::uint8_t* buffer() { return buffer_.data(); }

    void write(std::size_t count) {
        file_.write_at(size_, buffer_.data(), count);
        size_ += static_cast<std::int64_t>(count);
        if (size_ > limit_)
            fail(fmt::format("it holds more than {} bytes, the limit for its size; unpack it yourself", limit_));
    }

    [[noreturn]] void fail(std::string_view why) const { throw InputError("{}: cannot be unpacked: {}", source_, why); }

private:
    std::string source_;
    std::int64_t size_ = 0, limit_;
    WritableFile file_;
    std::vector<std::uint8_t> buffer_ = std::vector<std::uint8_t>(chunk_bytes);
};

constexpr const char* damaged = "it is truncated or damaged";

void unpack_gzip(const fs::path& source, Output& output) {
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(source.c_str(), "rb"), gzclose);
    if (!file) output.fail(std::strerror(errno));
    gzbuffer(file.get(), chunk_bytes);
    for (int count = 1; count > 0;) {
        count = gzread(file.get(), output.buffer(), chunk_bytes);
        int status = Z_OK;
        gzerror(file.get(), &status);  // the next read may forget it
        if (status != Z_OK) output.fail(damaged);
        output.write(count);
    }
}

void unpack_xz(const fs::path& source, Output& output) {
    std::ifstream file(source, std::ios::binary);
    if (!file) output.fail(std::strerror(errno));
    lzma_stream stream{};
    const std::unique_ptr<lzma_stream, void (*)(lzma_stream*)> closer(&stream, lzma_end);
    std::vector<char> input(chunk_bytes);
    lzma_ret status = lzma_stream_decoder(&stream, most_xz_memory, LZMA_CONCATENATED);
    while (status == LZMA_OK) {
        if (stream.avail_in == 0) {
            stream.avail_in = file.read(input.data(), chunk_bytes).gcount();
            stream.next_in = reinterpret_cast<const std::uint8_t*>(input.data());
        }
        stream.next_out = output.buffer();
        stream.avail_out = chunk_bytes;
        status = lzma_code(&stream, file ? LZMA_RUN : LZMA_FINISH);
        output.write(chunk_bytes - stream.avail_out);
    }
    if (status == LZMA_MEMLIMIT_ERROR) output.fail("its dictionary needs more than the limit of 256 MiB");
    if (status != LZMA_STREAM_END) output.fail(damaged);
}

}  // namespace

MeshPath::MeshPath(const Communicator& world, const fs::path& path) : MeshPath(path) {
    if (unpacked_name(path) == path) return;
    if (world.is_root()) {
        plain_ = copy_.emplace(cache_folder("meshes") / "unpacked").path();
        Output output(path, plain_);
        (lower_case(path.extension()) == ".gz" ? unpack_gzip : unpack_xz)(path, output);
    }
    plain_ = world.broadcast(plain_);
}

fs::path unpacked_name(const fs::path& path) {
    const std::string extension = lower_case(path.extension());
    return extension == ".gz" || extension == ".xz" ? fs::path(path).replace_extension() : path;
}

std::optional<fs::path> find_plain_or_packed(const fs::path& path) {
    for (const char* ending : {"", ".gz", ".xz"}) {
        if (std::error_code ignored; fs::is_regular_file(path.string() + ending, ignored))
            return path.string() + ending;
    }
    return {};
}

}  // namespace bora
