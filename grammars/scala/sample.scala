/** Lending books. */
package library
package loans

import java.time.LocalDate
import scala.collection.mutable.{ListBuffer => Buffer}

type Shelf = List[Book]

val MaxLoans = 5

/** A title on the shelves. */
final case class Book(title: String, pages: Int = 0)

object Book {
  def apply(line: Array[String]): Book = Book(line(0), line(1).toInt)

  implicit class Printing(book: Book) {
    def shout: String = book.title.toUpperCase
  }
}

sealed trait Listener {
  def onLoan(book: Book): Unit
}

class Desk(val name: String, shelf: Shelf) extends Listener {
  private val lent = Buffer.empty[Book]

  def this() = this("front", Nil)

  @inline
  override def onLoan(book: Book): Unit = {
    def note(text: String) = println(text)
    note(book.title)
  }

  def +=(book: Book): Unit = lent += book
}

enum State:
  case In, Lost
  case Out(due: LocalDate)

  def isFree: Boolean =
    this == In

extension (book: Book)
  def isLong: Boolean = book.pages > 500

given Ordering[Book] with
  def compare(a: Book, b: Book): Int =
    a.pages - b.pages

@main def open(): Unit =
  val desk = Desk()
  desk.onLoan(Book("Emma"))
