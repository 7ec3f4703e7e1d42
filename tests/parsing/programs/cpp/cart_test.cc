#include <gtest/gtest.h>

#include <stdexcept>

TEST(Cart, Empty) {}
TEST(Cart, Total) { EXPECT_EQ(1 + 2, 4); }
TEST(Cart, Pays) { throw std::runtime_error("ledger is locked"); }
TEST(Cart, Coupons) { GTEST_SKIP() << "needs a database"; }
TEST(Stock, Total) {}

class Price : public testing::TestWithParam<int> {};
TEST_P(Price, IsOdd) { EXPECT_TRUE(GetParam() % 2); }
INSTANTIATE_TEST_SUITE_P(Small, Price, testing::Values(1, 2));

int read_freed() {
  int *price = new int(1);
  delete price;
  return *price;
}
TEST(Crash, Freed) { read_freed(); }
