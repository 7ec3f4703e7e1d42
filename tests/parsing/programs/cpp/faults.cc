#include <cassert>
#include <climits>
#include <stdexcept>
#include <string>
#include <thread>

int count = INT_MAX;
void bump() { count++; }
void leak() { new int[8]; }

int main(int, char **argv) {
  std::string fault = argv[1];
  if (fault == "race") {
    std::thread other(bump);
    bump();
    other.join();
  }
  if (fault == "overflow") bump();
  if (fault == "leak") leak();
  if (fault == "throw") throw std::out_of_range("no such currency");
  if (fault == "assert") assert(count == 0);
  if (fault == "segfault") *(volatile int *)nullptr = 1;
}
