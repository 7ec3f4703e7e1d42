#[test]
fn pays() {}

#[test]
fn second_try() {
    let attempt = std::env::var("NEXTEST_ATTEMPT").unwrap_or("2".into());
    assert!(attempt != "1", "the gateway was not ready");
}
