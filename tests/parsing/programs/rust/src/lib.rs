/// ```
/// assert_eq!(shop::first(&[1]), 1);
/// ```
pub fn first(prices: &[u32]) -> u32 {
    prices[0]
}

/// ```
/// assert_eq!(shop::double(2), 5);
/// ```
pub fn double(price: u32) -> u32 {
    price * 2
}

#[cfg(test)]
mod tests {
    #[test]
    fn doubles() {}

    #[test]
    fn total() {
        assert_eq!(super::double(2), 5);
    }

    #[test]
    fn empty_cart() {
        super::first(&[]);
    }

    #[test]
    fn returns_error() -> Result<(), String> {
        Err("ledger is locked".into())
    }

    #[test]
    #[should_panic]
    fn rejects_empty() {
        super::first(&[]);
    }

    #[test]
    #[ignore = "needs a database"]
    fn coupons() {}
}
