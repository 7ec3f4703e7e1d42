package cart

import (
	"testing"

	. "github.com/onsi/ginkgo"
	. "github.com/onsi/gomega"
)

func TestCart(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Cart Suite")
}

var _ = Describe("Cart", func() {
	It("starts empty", func() {})

	It("adds prices", func() {
		Expect(1 + 2).To(Equal(4))
	})
})
