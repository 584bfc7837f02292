// Checks an input's format and limits. An argument lowers the greatest count, for a group.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>

const long long FEWEST_COINS = 5;
const long long MOST_COINS = 2000;
const long long LEAST_VALUE = 1;
const long long GREATEST_VALUE = 100000;
const bool HAS_SEVERAL_GAMES = false; // If so, each game has all of its coins on one line.
const long long MOST_GAMES = 1;

const int VALID = 42;
const int INVALID = 43;

// Reads a number in plain digits, and the character that must end it.
long long read_number(long long least, long long greatest, char end) {
  std::string word;
  bool has_end = std::getline(std::cin, word, end).good();
  long long number = std::strtoll(word.c_str(), nullptr, 10);
  if (!has_end || std::to_string(number) != word || number < least || number > greatest)
    std::exit(INVALID);
  return number;
}

int main(int argc, char **argv) {
  long long most_coins = argc > 1 ? std::atoll(argv[1]) : MOST_COINS;
  long long games = HAS_SEVERAL_GAMES ? read_number(1, MOST_GAMES, '\n') : 1;
  for (long long game = 0; game < games; game++) {
    long long count = read_number(std::min(FEWEST_COINS, most_coins), most_coins, '\n');
    for (long long place = 1; place <= count; place++)
      read_number(LEAST_VALUE, GREATEST_VALUE, HAS_SEVERAL_GAMES && place < count ? ' ' : '\n');
  }
  return std::cin.peek() == std::char_traits<char>::eof() ? VALID : INVALID;
}
