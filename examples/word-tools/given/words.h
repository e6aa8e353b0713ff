#pragma once

#include <string>

int countVowels(const std::string &word);
std::string mirrored(const std::string &word);
