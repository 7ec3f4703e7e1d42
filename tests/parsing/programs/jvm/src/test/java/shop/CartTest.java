package shop;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CartTest {
    @Test void empty() { new Exception("only logged").printStackTrace(); }

    @Test void total() { assertEquals(4, 3); }

    @Test void pays() { Cart.pay(); }

    @Test @Disabled void coupons() {}

    @ParameterizedTest @ValueSource(ints = {1, 2})
    void odd(int price) { assertEquals(1, price % 2); }
}
