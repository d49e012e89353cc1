#include "solver/bench/energy.hpp"

#include <doctest/doctest.h>

#include <fstream>

#include "tests/unit/shared_folder.hpp"

namespace bora {

TEST_CASE("energy counts each package once, across a wrap of its counter") {
    const SharedFolder classes;
    const auto write = [&](const std::string& name, const char* text) {
        std::filesystem::create_directories((classes.path / name).parent_path());
        std::ofstream(classes.path / name) << text << '\n';
    };
    CHECK(!EnergyMeter(classes.path).joules());

    write("hwmon/hwmon0/energy1_input", "1000000");
    const EnergyMeter chip(classes.path);
    write("hwmon/hwmon0/energy1_input", "3500000");
    CHECK(chip.joules().value_or(0) == doctest::Approx(2.5));

    for (const std::string zone : {"intel-rapl:0", "intel-rapl:0:0", "intel-rapl-mmio:0"}) {
        write("powercap/" + zone + "/name", zone.ends_with(":0:0") ? "core" : "package-0");
        write("powercap/" + zone + "/max_energy_range_uj", "10000000");
        write("powercap/" + zone + "/energy_uj", "9000000");
    }
    const EnergyMeter package(classes.path);
    for (const std::string zone : {"intel-rapl:0", "intel-rapl:0:0", "intel-rapl-mmio:0"})
        write("powercap/" + zone + "/energy_uj", "2000000");
    CHECK(package.joules().value_or(0) == doctest::Approx(3));
}

}  // namespace bora
