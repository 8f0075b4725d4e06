// Reads each kind of value, through C's reader, and prints what it found.
#include <iostream>
#include <stdexcept>
#include <string>

#include "plugin.hpp"

class Reader : public plugin::Bot {
    std::string act(plugin::Json view) override {
        plugin::Json all = view["legal"][0];
        std::cout << all["text"].as_string() << '|' << all["fraction"].as_number() << '|'
                  << all["list"][1][0].as_int() << '|' << std::boolalpha << all["yes"].as_bool() << '|'
                  << all["missing"][7].is_null() << '|' << all.items().back().key() << '\n';
        // A bot that throws is linked in another way.
        try {
            throw std::runtime_error(all.text());
        } catch (const std::exception &thrown) {
            return thrown.what();
        }
    }
};

PLUGIN_BOT(Reader)
