#pragma once

#include "mesh_io/formats/input_file.hpp"

namespace bora {

// A file in free format: words, brackets and numbers, with line ends anywhere, and runs of binary numbers between them.
class TokenFile : public InputFile {
public:
    enum class Comments { none, as_in_c };

    // How integer() and real() find their numbers.
    struct Encoding {
        int integer_bytes = 0, real_bytes = 0;  // 0 for text
        bool is_big_endian = false;
        int base = 10;
    };

    explicit TokenFile(const MeshPath& path, Comments comments = Comments::none);

    // The first letter of the next token, or EOF.
    int peek();
    bool take(char mark);
    void expect(char mark);

    // A word, or a string without its quotes. Valid until the next call.
    std::string_view word();
    GlobalIndex text_integer(int base = 10);

    // These go on to the end of a bracket that is open, and of a text wherever it next stands.
    void skip_bracket();
    void skip_past(std::string_view text);

    void encode_as(const Encoding& encoding);
    [[nodiscard]] bool is_binary() const { return encoding_.integer_bytes > 0; }
    [[nodiscard]] GlobalIndex least_integer_bytes() const { return is_binary() ? encoding_.integer_bytes : 2; }
    [[nodiscard]] GlobalIndex least_real_bytes() const { return is_binary() ? encoding_.real_bytes : 2; }
    GlobalIndex integer();
    double real();
    void skip_integers(GlobalIndex count) { skip_numbers(count, encoding_.integer_bytes); }
    void skip_reals(GlobalIndex count) { skip_numbers(count, encoding_.real_bytes); }

    [[noreturn]] void fail_at_token(std::string_view expected);

private:
    std::string_view next_word();
    void skip_string();
    void skip_numbers(GlobalIndex count, int bytes);
    template <class T>
    T ordered();

    Comments comments_;
    Encoding encoding_;
};

}  // namespace bora
