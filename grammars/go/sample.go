// Package stock keeps count.
package stock

import (
	"errors"
	"sync"
)

type Unit int

const (
	Piece Unit = iota
	Box
)

var ErrEmpty = errors.New("empty")

type Sku = string

// Counter reports a total.
type Counter interface {
	Total() int
}

type Shelf[T any] struct {
	sync.Mutex
	Name  string `json:"name"`
	items []T
}

// NewShelf makes an empty shelf.
func NewShelf[T any](name string) *Shelf[T] {
	return &Shelf[T]{Name: name}
}

func (s *Shelf[T]) Take() (item T, err error) {
	if len(s.items) == 0 {
		return item, ErrEmpty
	}
	return s.items[0], nil
}
