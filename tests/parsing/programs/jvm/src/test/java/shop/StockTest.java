package shop;

import org.junit.*;

public class StockTest {
    static int tries;

    @Test public void total() {}

    @Test public void reserves() { Assert.fail("stock went negative"); }

    @Test public void pays() { Cart.pay(); }

    @Test public void secondTry() { Assert.assertTrue("the gateway was not ready", ++tries > 1); }

    @Test @Ignore public void coupons() {}
}
