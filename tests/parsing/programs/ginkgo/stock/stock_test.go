package stock

import (
	"testing"

	. "github.com/onsi/ginkgo"
	. "github.com/onsi/gomega"
)

func TestStock(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Stock Suite")
}

var attempts int

var _ = It("Stock is counted", func() {
	attempts++
	Expect(attempts).To(Equal(2))
})
