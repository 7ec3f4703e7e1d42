package races

import "testing"

var count int

func bump(done chan bool) { count++; done <- true }

func TestCounter(t *testing.T) {
	done := make(chan bool, 2)
	go bump(done)
	go bump(done)
	<-done
	<-done
}
