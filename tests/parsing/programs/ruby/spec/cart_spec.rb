require "cart"

RSpec.describe "Cart" do
  it("starts empty") { expect([]).to be_empty }

  context "with items" do
    it("counts them") { expect([1].size).to eq(1) }
    it("adds prices") { expect(1 + 2).to eq(4) }
    it("has a first item") { Shop.first([]) }
    it("checks out") { Shop.checkout([]) }
    xit("applies coupons") {}

    it "rounds" do
      pending "not written"
      expect(1.5).to eq(2)
    end

    it "has a receipt", :aggregate_failures do
      expect("a").to eq("b")
      expect(1).to be > 2
    end
  end
end
