#include <iostream>

int main() {
    int number;
    std::cout << "Number? ";
    if (std::cin >> number) std::cout << 2 * number << "\n";
}
