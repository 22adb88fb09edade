// The standard library's types, as far as their type arguments matter.
// `__element__` is what a range loop yields, and `__awaited__` what `*` and `->` give.

template <class T> struct __pointer { T __awaited__; T get(); };
template <class T> struct unique_ptr : __pointer<T> {};
template <class T> struct shared_ptr : __pointer<T> {};
template <class T> struct weak_ptr { shared_ptr<T> lock(); };
template <class T> struct optional : __pointer<T> { T value(); T value_or(T other); };
template <class T> struct reference_wrapper { T get(); };
template <class T> struct future { T get(); };
template <class A, class B> struct pair { A first; B second; };

template <class T> struct __range {
  T __element__;
  __pointer<T> begin();
  __pointer<T> cbegin();
  __pointer<T> rbegin();
  __pointer<T> find();
  T front();
  T back();
  T top();
};
template <class T> struct vector : __range<T> { T operator[](int index); T at(int index); T emplace_back(); T data(); };
template <class T> struct array : vector<T> { T __awaited__; };
template <class T> struct deque : vector<T> {};
template <class T> struct span : vector<T> {};
template <class T> struct list : __range<T> {};
template <class T> struct set : __range<T> {};
template <class T> struct unordered_set : __range<T> {};
template <class T> struct queue : __range<T> {};
template <class T> struct priority_queue : __range<T> {};
template <class T> struct stack : __range<T> {};
template <class K, class V> struct map : __range<pair<K, V>> { V operator[](K key); V at(K key); };
template <class K, class V> struct unordered_map : map<K, V> {};
template <class K, class V> struct multimap : map<K, V> {};

template <class T> unique_ptr<T> make_unique();
template <class T> shared_ptr<T> make_shared();
template <class T> shared_ptr<T> static_pointer_cast();
template <class T> shared_ptr<T> dynamic_pointer_cast();
template <class T> T move(T value);
template <class T> T forward(T value);
