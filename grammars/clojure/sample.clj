(ns shop.cart
  "A basket of items."
  (:require [clojure.string :as str]
            [shop [item :as item] stock])
  (:import (java.util Date UUID) java.io.File))

(def ^:const max-items 50)
(defonce carts (atom {}))

(defprotocol Priced
  "Things with a price."
  (price [this] [this tax] "In cents."))

(defrecord Cart [owner items]
  Priced
  (price [_] (reduce + (map price items))))

(extend-type String
  Priced
  (price [_] 0))

(defn total
  "Adds up the prices."
  ([cart] (total cart 0))
  ([cart tax] (+ (price cart) tax)))

;; Nothing in it.
(defn- ^Boolean empty-cart? [{:keys [items]}]
  (empty? items))

(defmulti pay :method)
(defmethod pay :cash [order] order)

(defmacro with-cart [& body]
  `(do (defn hidden []) ~@body))

#?(:clj (defn now [] (Date.)))
#_(defn dropped [])
(comment (def scratch 1))
