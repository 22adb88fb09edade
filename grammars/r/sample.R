# A basket of items.
library(R6)
source("item.R")

MAX_ITEMS <- 50
carts = list()

#' Adds up the prices.
total <- function(cart, tax = 0) {
  price <- function(item) item$cents
  subtotal <- sum(purrr::map_dbl(cart$items, price))
  subtotal + tax
}

print.cart <- \(x, ...) cat(total(x))
`%+%` <- function(a, b) c(a, b)

Cart <- R6Class("Cart",
  public = list(
    items = NULL,
    add = function(item) {
      self$items <- c(self$items, item)
    }
  )
)

setClass("Payment", representation(cents = "numeric"))
setGeneric("pay", function(payment) standardGeneric("pay"))
setMethod("pay", "Payment", function(payment) payment@cents)

helpers$round <- function(cents) cents %/% 100
(function(x) x) -> same
