/** Lending books. */
package library.loans

import java.time.LocalDate
import library.people.Member as Reader

const val MAX_LOANS = 5

typealias Shelf = List<Book>

@Target(AnnotationTarget.FUNCTION)
annotation class Audited

/** A title on the shelves. */
data class Book(val title: String, val pages: Int = 0)

enum class State(val label: String) {
    IN("in"),
    OUT("out");

    fun isFree() = this == IN
}

fun interface Listener { fun onLoan(book: Book) }

sealed interface Outcome {
    data object Refused : Outcome
    class Lent(val due: LocalDate) : Outcome
}

class Desk private constructor(
    private val shelf: Shelf,
    name: String,
) : Listener {
    val label = name.uppercase()
    val size: Int
        get() = shelf.size

    constructor() : this(emptyList(), "front")

    @Audited
    override fun onLoan(book: Book) {
        fun note(text: String) = println(text)
        note(book.title)
    }

    companion object {
        fun open(): Desk = Desk()
    }
}

object Clock { fun today(): LocalDate = LocalDate.now() }

val Book.isLong: Boolean get() = pages > 500

@Suppress("unused")
suspend fun Reader.borrow(vararg books: Book): Outcome {
    return if (books.size > MAX_LOANS) Outcome.Refused else Outcome.Lent(Clock.today())
}

fun `opens at nine`() {
    Desk.open()
}
