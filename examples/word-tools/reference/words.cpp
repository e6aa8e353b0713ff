#include "words.h"

int countVowels(const std::string &word) {
    const std::string vowels = "aeiouAEIOU";
    int count = 0;
    for (char letter : word) {
        if (vowels.find(letter) != std::string::npos) count++;
    }
    return count;
}

std::string mirrored(const std::string &word) {
    std::string result = word;
    for (std::size_t at = word.size(); at > 0; at--) {
        result += word.at(at - 1);
    }
    return result;
}
