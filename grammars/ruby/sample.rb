# Lending for a small library.
require "date"
require_relative "shelf"

module Lending
  GRACE_DAYS = 3
  Overdue = Class.new(StandardError)
  Slip = Struct.new(:title, :due) do
    def late?(today) = today > due
  end

  module Fines
    def self.rate
      0.2
    end

    def fine(days)
      days * Fines.rate
    end
  end

  # A book that is out.
  class Loan < Record
    include Fines
    attr_reader :book, :reader
    attr_accessor :due

    class << self
      def open(book, reader:, days: 14)
        new(book, reader).tap { |loan| loan.due = Date.today + days }
      end
    end

    def initialize(book, reader)
      @book = book
      @reader = reader
    end

    def <=>(other)
      due <=> other.due
    end

    def note=(text)
      @note = text.strip
    end

    define_method(:renew!) { |days| self.due += days }
    alias extend! renew!

    private def remind
      reader.notify(<<~TEXT)
        #{book.title} is due.
      TEXT
    end
  end
end

def main(argv)
  Lending::Loan.open(argv.first, reader: argv.last)
end
