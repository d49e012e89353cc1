#include <bora/bora.hpp>
#include <iostream>

int main(int /*count*/, char** words) {
    bora::Session flow(words[1], {"time.steps=10"});
    while (!flow.is_over()) {
        flow.step();
        std::cout << flow.history().at("time") << ' ' << flow.history().at("kinetic_energy") << '\n';
    }
}
