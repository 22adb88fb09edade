/** Lending books. */
package library.loans

import groovy.transform.Immutable
import static java.time.LocalDate.now

/** A title on the shelves. */
@Immutable
class Book {
    static final int MAX_PAGES = 2000
    String title
    Map<String, List<String>> notes = [:]
}

interface Listener {
    void onLoan(Book book)
}

trait Named {
    def shout() { "${name.replaceAll(/["{]/, '')}!" }
}

enum State {
    IN('in'), OUT('out')

    final String label

    State(String label) { this.label = label }
}

class DeskSpec extends Specification
        implements Listener {
    private shelf = []

    @Override
    void onLoan(Book book) {
        String text = book.title
        println text
    }

    static <T> List<T> twice(T item, int... sizes) { [item, item] }

    def "lends a book"() {
        expect:
        shelf.size() / 2 == 0
    }
}

def greet = { name -> println "Hello, $name" }

def open(desk) {
    desk.onLoan(new Book(title: 'Emma'))
}

dependencies {
    implementation 'org.example:shelves:1.0'
}

task catalogue(type: Copy) {
    from 'books'
}

pipeline {
    stages {
        stage('Count books') {
            steps { sh 'make count' }
        }
    }
}
