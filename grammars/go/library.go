// Go's built-in containers, as far as their type arguments matter.
// They are interfaces because a method with a receiver is looked for only in the project's files.
package library

type slice[T any] interface {
	__element__() (int, T)
	__index__() T
}

type dictionary[K any, V any] interface {
	__element__() (K, V)
	__index__() V
}

type channel[T any] interface {
	__element__() (T, bool)
	__awaited__() T
}

type string interface {
	__element__() (int, rune)
	__index__() byte
}
