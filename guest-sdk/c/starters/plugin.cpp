// A bot for a plug-in game, whose rules say what a view and a move hold. sdk/plugin.hpp reads them.
#include <iostream>
#include <random>
#include <string>

#include "plugin.hpp"

// Each game starts with a fresh one.
class Mine : public plugin::Bot {
    std::mt19937 random{std::random_device{}()};

    std::string act(plugin::Json view) override {
        // Many games list the legal moves. If yours does not, start from what this prints.
        plugin::Json legal = view["legal"];
        if (legal.size() == 0) {
            std::cout << view.text() << '\n';
            return std::to_string(0);
        }
        return legal[random() % legal.size()].text();
    }
};

PLUGIN_BOT(Mine)
