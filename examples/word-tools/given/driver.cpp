#include <cstdio>

#include "words.h"

// Calls the function that the first argument names, on the second.
int main(int, char **arguments) {
    const std::string function = arguments[1];
    if (function == "countVowels") std::printf("%d\n", countVowels(arguments[2]));
    if (function == "mirrored") std::printf("%s\n", mirrored(arguments[2]).c_str());
}
