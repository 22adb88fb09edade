// Shapes and the canvas that draws them.
#include <memory>
#include <vector>

namespace art::flat {

enum class Fill { none, solid };
using Scale = double;
constexpr int max_shapes = 100;

/// Anything with an area.
class ART_API Shape {
    Q_OBJECT
public:
    explicit Shape(Fill fill) : fill_(fill) {}
    virtual ~Shape() = default;
    ART_NODISCARD virtual double area() const ART_NOEXCEPT = 0;
    bool operator==(const Shape &other) const;
    explicit operator bool() const { return fill_ != Fill::none; }

    struct Bounds {
        int width() const;
    };

private:
    Fill fill_ GUARDED_BY(lock);
};

template <typename T>
class Canvas final : public Surface<T> {
public:
    [[nodiscard]] T &first();

private:
    std::vector<std::unique_ptr<T>> shapes_;
};

template <typename T>
T &Canvas<T>::first()
{
    auto pick = [this](int index) { return shapes_[index].get(); };
    return *pick(0);
}

}

int art::flat::Shape::Bounds::width() const { return 0; }

void art::reset() {}

TEST(Canvas, StartsEmpty) {
    art::reset();
}
