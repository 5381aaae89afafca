// Checks that standard input is a valid input, byte for byte.
#include <algorithm>
#include <iostream>
#include <string>

namespace {

// @constants

int lineNumber = 0;

struct Invalid {
    std::string reason;
};

void require(bool holds, const char *reason) {
    if (!holds) throw Invalid{reason};
}

std::string readLine() {
    lineNumber++;
    std::string line;
    for (int next; (next = std::cin.get()) != '\n'; line += static_cast<char>(next)) {
        require(std::cin.good(), "the input ends too early, or lacks its last line feed");
        require(next != '\r', "lines must end with a bare line feed");
        require(line.size() < 100, "the line is too long");
    }
    return line;
}

int toNumber(const std::string &text, int most) {
    const bool isNumber = !text.empty() && text.size() < 9 && text.find_first_not_of("0123456789") == std::string::npos;
    require(isNumber && text[0] != '0', "expected a number from 1, without sign, spaces or leading zeros");
    require(std::stoi(text) <= most, "the number is too large");
    return std::stoi(text);
}

void readMaze(const std::string &sizeLine) {
    const std::size_t space = sizeLine.find(' ');
    require(space != std::string::npos, "expected two numbers");
    const int rows = toNumber(sizeLine.substr(0, space), MOST_ROWS);
    const int cols = toNumber(sizeLine.substr(space + 1), MOST_COLS);
    std::string pieces;
    for (int row = 0; row < rows; row++) {
        const std::string line = readLine();
        require(static_cast<int>(line.size()) == cols, "the row has the wrong length");
        for (int col = 0; col < cols; col++) {
            const bool isBorder = HAS_BORDER && (row == 0 || col == 0 || row == rows - 1 || col == cols - 1);
            require(line[col] == WALL || !isBorder, "the border has a gap");
            if (line[col] != WALL && line[col] != '.') pieces += line[col];
        }
    }
    require(std::is_permutation(pieces.begin(), pieces.end(), PIECES.begin(), PIECES.end()),
            "the maze has a strange letter, or the wrong number of pieces");
}

void readInput() {
    if (MOST_MAZES > 0) {
        const int count = toNumber(readLine(), MOST_MAZES);
        for (int index = 0; index < count; index++) {
            const std::string line = readLine();
            readMaze(line.empty() && index > 0 ? readLine() : line);
        }
    } else {
        readMaze(readLine());
        for (std::string line; (line = readLine()) != "0 0";) readMaze(line);
    }
    lineNumber++;
    require(std::cin.get() == std::char_traits<char>::eof(), "text follows the end of the input");
}

}  // namespace

int main() {
    const bool isKattis = PROTOCOL == "kattis";
    try {
        readInput();
    } catch (const Invalid &invalid) {
        std::cerr << "FAIL line " << lineNumber << ": " << invalid.reason << '\n';
        return isKattis ? 43 : 3;
    }
    return isKattis ? 42 : 0;
}
