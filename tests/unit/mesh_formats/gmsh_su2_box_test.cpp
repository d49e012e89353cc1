#include "tests/unit/mesh_formats/sample_mesh.hpp"

namespace bora::sample {
namespace {

// The sample with gaps in its node numbers, a line, a face in no group, and cells that are in two groups.
const std::string gmsh_text = R"($Comments
$Nodes come later
$EndComments
$MeshFormat
2.2 0 8
$EndMeshFormat
$PhysicalNames
3
2 1 "the floor"
2 2 "roof"
3 1 "fluid"
$EndPhysicalNames
$Nodes
12
1 0 0 0
2 1 0 0
3 1 1 0
4 0 1 0
5 0 0 1
6 1 0 1
7 1 1 1
8 0 1 1
900 2 0 0
100 +2.0e0 0 1
11 0.5 0.5 2
12 0.5 -1 2
$EndNodes
$Elements
11
1 1 2 7 1 1 2
2 3 2 1 1 1 2 3 4
3 5 2 1 1 1 2 3 4 5 6 7 8
4 5 2 5 1 1 4 3 2 5 8 7 6
5 2 2 -1 2 2 900 3
6 6 2 1 2 2 900 3 6 100 7
7 7 2 1 3 5 6 7 8 11
8 2 2 0 4 6 100 7
9 4 2 1 4 5 6 11 12
10 4 2 5 4 5 6 11 12
11 2 2 2 3 5 6 12
$EndElements
)";

const std::string su2_text = R"(% The sections are out of their usual order.
NPOIN= 12 12
0 0 0 0
1 0 0 1
1	1	0	2
0 1 0
% A comment among the points
0 0 1
1 0 1
1 1 1
0 1 1
2 0 0
2 0 1
0.5 0.5 2
0.5 -1 2

NDIME=3
NELEM = 4
12 0 1 2 3 4 5 6 7 0
13 1 2 8 5 6 9 1
14 4 5 6 7 10
10 4 5 10 11
NMARK= 2
MARKER_TAG= the floor
MARKER_ELEMS= 2
9 0 1 2 3
5 1 8 2
MARKER_TAG=roof
MARKER_ELEMS= 1
5 4 5 11
)";

const std::string square_script = R"(
Point(1) = {0, 0, 3}; Point(2) = {1, 0, 3}; Point(3) = {1, 1, 3}; Point(4) = {0, 1, 3};
Line(1) = {1, 2}; Line(2) = {2, 3}; Line(3) = {3, 4}; Line(4) = {4, 1};
Curve Loop(1) = {1:4}; Plane Surface(1) = {1};
Transfinite Curve{1:4} = 3; Transfinite Surface{1}; Recombine Surface{1};
)";

std::string replaced(std::string text, const std::string& old_text, const std::string& new_text) {
    REQUIRE(text.find(old_text) != std::string::npos);
    for (auto at = text.find(old_text); at != std::string::npos; at = text.find(old_text, at + new_text.size())) {
        text.replace(at, old_text.size(), new_text);
    }
    return text;
}

std::string as_on_windows(const std::string& text) { return "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"); }

fs::path run_gmsh(SharedFolder& folder, const fs::path& input, const std::string& options) {
    return folder.make("out.msh", [&](const fs::path& output) {
        CHECK(std::system(fmt::format("gmsh '{}' -v 1 {} -o '{}'", input.string(), options, output.string()).c_str()) ==
              0);
    });
}

// Gmsh itself cannot take the repeated cells.
fs::path write_gmsh_input(SharedFolder& folder) {
    std::string text = replaced(gmsh_text, "4 5 2 5 1 1 4 3 2 5 8 7 6\n", "");
    text = replaced(replaced(text, "10 4 2 5 4 5 6 11 12\n", ""), "$Elements\n11", "$Elements\n9");
    return folder.write("in.msh", replaced(text.substr(text.find("$MeshFormat")), " -1 2 2 ", " 1 2 2 "));
}

auto count_starting_with(const Lines& lines, const std::string& start) {
    return std::count_if(lines.begin(), lines.end(), [&](const std::string& line) { return line.starts_with(start); });
}

class ScopedVariable {
public:
    ScopedVariable(const char* name, const std::string& value) : name_(name) {
        if (const char* old = std::getenv(name)) old_ = old;
        setenv(name, value.c_str(), 1);
    }
    ~ScopedVariable() { old_.empty() ? unsetenv(name_) : setenv(name_, old_.c_str(), 1); }

private:
    const char* name_;
    std::string old_;
};

TEST_SUITE("parallel") {
    TEST_CASE("a box has its cells and sides in order") {
        CHECK(read(Box{2, {2, 1, 1}, {0, 0, 0}, {4, 1, 0}}) ==
              Lines{"quadrilateral(0, 0, 0)(2, 0, 0)(2, 1, 0)(0, 1, 0)",
                    "quadrilateral(2, 0, 0)(4, 0, 0)(4, 1, 0)(2, 1, 0)", "xmin(0, 1, 0)(0, 0, 0)",
                    "xmax(4, 0, 0)(4, 1, 0)", "ymin(0, 0, 0)(2, 0, 0)", "ymin(2, 0, 0)(4, 0, 0)",
                    "ymax(2, 1, 0)(0, 1, 0)", "ymax(4, 1, 0)(2, 1, 0)"});
        const Lines cube = read(Box{3, {2, 3, 4}, {0, 0, 0}, {2, 3, 4}});
        CHECK(cube.size() == 24 + 2 * (12 + 8 + 6));
        CHECK(cube.front() == expected().front());
        CHECK(cube[24] == "xmin(0, 0, 0)(0, 0, 1)(0, 1, 1)(0, 1, 0)");
        CHECK(cube.back() == "zmax(1, 2, 4)(2, 2, 4)(2, 3, 4)(1, 3, 4)");
    }

    TEST_CASE("Gmsh and SU2 text give the sample in the file's order") {
        SharedFolder folder;
        CHECK(read(folder.write("a.msh", gmsh_text)) == expected());
        CHECK(read(folder.write("a.MSH", as_on_windows(gmsh_text + "$Other\n1\n$EndOther"))) == expected());
        CHECK(read(folder.write("a.su2", su2_text)) == expected());
        const std::string leftovers =
            "NPERIODIC= 1\nPERIODIC_INDEX= 0\n0 0 0\nFFD_NBOX= 1\nFFD_CORNER_POINTS= 1\n0 0 0\n";
        CHECK(read(folder.write("a.su2", as_on_windows("NZONE= 1\n" + su2_text + leftovers))) == expected());
    }

    TEST_CASE("every form that Gmsh saves gives the sample") {
        SharedFolder folder;
        const fs::path input = write_gmsh_input(folder);
        for (const std::string options : {"msh22 -bin", "msh41", "msh41 -bin", "msh41 -save_all"}) {
            CAPTURE(options);
            CHECK(sorted(read(run_gmsh(folder, input, "-save -format " + options))) == sorted(expected()));
        }
    }

    TEST_CASE("higher orders, parametric nodes and several groups leave the cells as they are") {
        SharedFolder folder;
        const fs::path script = folder.write("a.geo", square_script + R"(
            Physical Surface("a") = {1}; Physical Surface("b") = {-1};
            Physical Curve("wall") = {1, -2}; Physical Curve(7) = {2};
        )");
        for (const std::string options : {"msh22", "msh22 -bin", "msh41", "msh41 -bin"}) {
            CAPTURE(options);
            const Lines lines = read(run_gmsh(folder, script, "-2 -order 3 -save_parametric -format " + options));
            CHECK(lines.size() == 10);
            CHECK(lines.front().starts_with("quadrilateral(0, 0, 0)(0.5, 0, 0)(0.5, 0.5, 0)(0, 0.5, 0)"));
            CHECK(count_starting_with(lines, "wall(") == 4);
            CHECK(count_starting_with(lines, "7(") == 2);
        }
    }

    TEST_CASE("a script's mesh is reused until one of its inputs changes") {
        SharedFolder folder;
        const ScopedVariable cache("XDG_CACHE_HOME", folder.path);
        const std::string body = replaced(square_script, "= 3;", "= n + 1;");
        const fs::path script = folder.write("a $b.geo", "// Merge nothing\nInclude \"n.geo\";" + body);
        folder.write("n.geo", "n = 2;\n");
        CHECK(read(script).size() == 4);
        {
            const ScopedVariable no_gmsh("PATH", folder.path);
            CHECK(read(script).size() == 4);
        }
        folder.write("n.geo", "n = 3;\n");
        CHECK(read(script).size() == 9);

        folder.write("n.geo", "Include StrCat(\"m\", \".geo\");\n");
        for (const std::size_t n : {1, 2}) {
            folder.write("m.geo", fmt::format("n = {};\n", n));
            CHECK(read(script).size() == n * n);
        }
    }
}

TEST_CASE("equal boundary names are merged, and bytes that are not UTF-8 are escaped") {
    SharedFolder folder;
    const fs::path twice = folder.write("a.su2", replaced(su2_text, "roof", "the floor"));
    CHECK(read_mesh(Communicator(), twice).boundary_names == Lines{"the floor"});
    const fs::path latin = folder.write("a.msh", replaced(replaced(gmsh_text, "roof", "d\xFCse"), "the floor", "düse"));
    CHECK(read_mesh(Communicator(), latin).boundary_names == Lines{"düse", "d%FCse"});
}

TEST_CASE("a truncated Gmsh or SU2 file is refused") {
    SharedFolder folder;
    check_truncations_refused(folder.write("a.msh", gmsh_text), 2, 1);
    check_truncations_refused(folder.write("a.su2", su2_text), 3, 1);
    const fs::path input = write_gmsh_input(folder);
    for (const std::string options : {"msh22 -bin", "msh41", "msh41 -bin"}) {
        check_truncations_refused(run_gmsh(folder, input, "-save -format " + options), 2, 1);
    }
}

TEST_CASE("a fault in a Gmsh or SU2 file is named with its line") {
    SharedFolder folder;
    const auto check_gmsh = [&](const char* good, const char* bad, const char* words) {
        check_refused(folder.write("a.msh", replaced(gmsh_text, good, bad)), words);
    };
    check_gmsh("900 2 0 0", "900 2 nan 0",
               "a.msh:23: node 900 has a coordinate that is not finite: x, y, z = (2, nan, 0)");
    check_gmsh("900 2 0 0", "900 2,5 0 0", "a.msh:23: expected a number, found \"2,5 0 0\"");
    check_gmsh("$Nodes\n12", "$Nodes\n9000000000000", "a.msh:14: 9000000000000 nodes cannot fit");
    check_gmsh("$Nodes\n12", "$Nodes\n11", "a.msh:26: expected $EndNodes");
    check_gmsh("7 7 2", "7 77 2", "a.msh:36: unknown element type 77");
    check_gmsh("2.2 0 8", "4 0 8", "-format msh41");
    check_refused(run_gmsh(folder, folder.write("a.geo", square_script), "-2 -part 2 -format msh41"), "partitioned");

    const auto check_su2 = [&](const char* good, const char* bad, const char* words) {
        check_refused(folder.write("a.su2", replaced(su2_text, good, bad)), words);
    };
    check_su2("0.5 -1 2", "0.5 -inf 2", "a.su2:15: node 11 has a coordinate that is not finite");
    check_su2("NELEM = 4", "NELEM = 4000000000", "a.su2:18: 4000000000 elements cannot fit");
    check_su2("NELEM = 4", "NELEM = 5", "a.su2:23: the section ends after 4 of its 5 elements");
    check_su2("NELEM = 4", "NELEM = 3", "a.su2:22: expected a keyword");
    check_su2("14 4 5", "41 4 5", "a.su2:21: unknown element type 41");
    check_su2("NDIME=3", "NDIME=2", "NDIME=");
    check_su2("NPOIN", "NZONE= 2\nNPOIN", "several zones");
}

TEST_CASE("what is no mesh is refused with the cause") {
    SharedFolder folder;
    check_refused(folder.path / "missing.msh", "missing.msh: cannot open");
    check_refused(folder.path, "is a folder");
    check_refused(folder.write("a.msh", ""), "is empty");
    check_refused(folder.write("a.stl", "solid"), ".msh, .su2");
    check_refused(folder.write("a.msh", "$MeshFormat\r2.2 0 8\r$EndMeshFormat\r"), "a carriage return alone");
    check_refused(folder.write("a.su2", "% a comment\rNDIME= 2\r\n"), "a carriage return alone");
    check_refused(folder.write("a.msh", "(0 \"a comment\")\n(2 3)\n"), "Fluent");
    check_refused(Box{2, {0, 1, 1}, {0, 0, 0}, {1, 1, 0}}, "along x");

    const ScopedVariable cache("XDG_CACHE_HOME", folder.path);
    const auto check_script = [&](const char* ending, const char* words) {
        check_refused(folder.write("a.geo", square_script + ending + '\n'), words);
    };
    check_script("Point(9) = {;", "line 6: syntax error");
    check_script("Physical Curve(1) = {1};", "no cells");
    check_script("Rotate {{1, 0, 0}, {0, 0, 0}, Pi / 2} { Surface{1}; }", "constant y");
    check_script("Extrude {0, 0, 1} { Surface{1}; } Physical Surface(1) = {Surface{:}};", "Physical Volume");
    const ScopedVariable no_gmsh("PATH", folder.path);
    CHECK_THROWS_WITH_AS(read(folder.write("a.geo", square_script)), doctest::Contains("install Gmsh"), SystemError);
}

}  // namespace
}  // namespace bora::sample
