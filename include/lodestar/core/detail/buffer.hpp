// The array behind tables of plain values. Unlike `std::vector`, its upkeep is compiled once for all types of item.
#pragma once

#include <lodestar/core/config.hpp>

#include <cstring>

namespace lodestar::detail {

/// One that was moved from is empty.
class raw_buffer {
public:
    explicit raw_buffer(std::size_t item_bytes) : item_bytes_(item_bytes) {}
    raw_buffer(const raw_buffer& other) : item_bytes_(other.item_bytes_) { *this = other; }
    raw_buffer(raw_buffer&& other) noexcept : item_bytes_(other.item_bytes_) { take(other); }
    ~raw_buffer() { release(); }

    raw_buffer& operator=(raw_buffer&& other) noexcept { return release(), take(other), *this; }
    raw_buffer& operator=(const raw_buffer& other) {
        reserve(other.size_);
        size_ = other.size_;
        if (size_ != 0 && this != &other) std::memcpy(items_, other.items_, size_ * item_bytes_);
        return *this;
    }

    LODESTAR_INLINE bool empty() const { return size_ == 0; }
    LODESTAR_INLINE std::size_t size() const { return size_; }
    std::size_t capacity() const { return capacity_; }
    void clear() { size_ = 0; }
    void pop_back() { --size_; }

    /// New items are copies of `item`, or else all zero bits.
    LODESTAR_NOINLINE void resize(std::size_t size, const void* item = nullptr) {
        if (size > capacity_) reserve(larger(size, 2 * size_));
        if (size > size_) {
            char* const first = static_cast<char*>(items_) + size_ * item_bytes_;
            const std::size_t bytes = (size - size_) * item_bytes_;
            item == nullptr ? std::memset(first, 0, bytes) : std::memcpy(first, item, item_bytes_);
            for (std::size_t done = item_bytes_; item != nullptr && done < bytes; done *= 2)
                std::memcpy(first + done, first, smaller(done, bytes - done));
        }
        size_ = size;
    }

    /// Adds items as `resize` does, but only as many as `budget` pays for. Returns whether it has `size` of them.
    bool grow_within(std::size_t& budget, std::size_t size, const void* item = nullptr) {
        // Most of the time goes on the first touch of each page of memory.
        const std::size_t per_unit = 128 / item_bytes_;
        if (size_ >= size) return true;
        reserve(size);
        resize(smaller(size, size_ + per_unit * draw_work(budget, (size - size_) / per_unit + 1)), item);
        return size_ == size;
    }

protected:
    LODESTAR_NOINLINE void reserve(std::size_t capacity) {
        if (capacity <= capacity_) return;
        void* const items = LODESTAR_ALLOCATOR<block>{}.allocate(blocks_for(capacity));
        if (size_ != 0) std::memcpy(items, items_, size_ * item_bytes_);
        release();
        items_ = items, capacity_ = capacity;
    }

    void* items_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;

private:
    struct alignas(16) block {};

    /// Too many for any allocator, if the bytes cannot be counted.
    std::size_t blocks_for(std::size_t items) const {
        return items < unlimited / 64 || items < unlimited / item_bytes_ - 16 ? (items * item_bytes_ + 15) / 16
                                                                              : unlimited;
    }

    void release() {
        if (items_ != nullptr) deallocate();
    }
    LODESTAR_NOINLINE void deallocate() {
        LODESTAR_ALLOCATOR<block>{}.deallocate(static_cast<block*>(items_), blocks_for(capacity_));
    }

    void take(raw_buffer& other) {
        items_ = other.items_, size_ = other.size_, capacity_ = other.capacity_;
        other.items_ = nullptr, other.size_ = other.capacity_ = 0;
    }

    std::size_t item_bytes_;
};

/// A vector of trivially copyable items of at most 64 bytes.
template <class T>
class buffer : public raw_buffer {
public:
    buffer() : raw_buffer(sizeof(T)) { static_assert(sizeof(T) <= 64 && std::is_trivially_copyable_v<T>); }
    explicit buffer(std::size_t size) : buffer() { resize(size); }
    buffer(std::size_t size, T item) : buffer() { resize(size, &item); }

    LODESTAR_INLINE T* data() const { return static_cast<T*>(items_); }
    T* begin() const { return data(); }
    T* end() const { return data() + size_; }
    LODESTAR_INLINE T& operator[](std::size_t index) const { return static_cast<T*>(items_)[index]; }
    T& back() const { return data()[size_ - 1]; }

    void push_back(T item) {
        if (LODESTAR_RARELY(size_ == capacity_)) reserve(2 * size_ + 16);
        data()[size_++] = item;
    }
};

}  // namespace lodestar::detail
