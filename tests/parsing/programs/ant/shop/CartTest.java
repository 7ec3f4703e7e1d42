package shop;

import org.junit.*;

public class CartTest {
    @Test public void empty() {}
    @Test public void total() { Assert.assertEquals(4, 1 + 2); }
    @Test public void first() { throw new IllegalStateException("the cart has no items"); }
    @Test @Ignore public void coupon() {}
}
