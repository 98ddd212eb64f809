#pragma once

#include <QMutex>
#include <QTemporaryFile>

#include <compare>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

namespace benchlens {

/// A temporary file that many PagedVectors share, from any thread. Throws std::runtime_error where the disk fails.
class PageFile
{
public:
    PageFile();

    /// Gives the page's offset.
    qint64 append(std::span<const std::byte> page);
    /// Valid until this thread reads another page.
    const std::byte* read(qint64 offset, size_t size);

private:
    QMutex m_mutex;
    QTemporaryFile m_file;
    qint64 m_size = 0;
    quint64 m_serial; ///< an address would not tell it from an earlier file
};

/// A list that only grows. Given a file, it keeps all but its last page there, so items are read by value.
template <class Item>
class PagedVector
{
public:
    class Iterator;

    PagedVector() = default;
    explicit PagedVector(std::shared_ptr<PageFile> file)
        : m_file(std::move(file))
    {
    }

    size_t size() const { return m_pages.size() * pageSize + m_last.size(); }
    bool empty() const { return m_last.empty(); }
    Item front() const { return (*this)[0]; }
    Item back() const { return m_last.back(); }
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, static_cast<std::ptrdiff_t>(size())}; }

    Item operator[](size_t index) const
    {
        const size_t page = index / pageSize;
        if (page >= m_pages.size())
            return m_last[index - m_pages.size() * pageSize];
        Item item;
        std::memcpy(&item, m_file->read(m_pages[page], pageSize * sizeof item) + index % pageSize * sizeof item,
                    sizeof item);
        return item;
    }

    std::vector<Item> slice(size_t first, size_t last) const { return {begin() + first, begin() + last}; }

    void reserve(size_t count) { m_last.reserve(m_file ? pageSize : count); }

    void append(const Item& item)
    {
        if (m_file && m_last.size() == pageSize) {
            m_pages.push_back(m_file->append(std::as_bytes(std::span(m_last))));
            m_last.clear();
        }
        m_last.push_back(item);
    }

private:
    static constexpr size_t pageSize = 256;

    std::shared_ptr<PageFile> m_file;
    std::vector<qint64> m_pages;
    std::vector<Item> m_last;
};

template <class Item>
class PagedVector<Item>::Iterator
{
public:
    struct Arrow {
        Item item;
        const Item* operator->() const { return &item; }
    };

    using iterator_category = std::random_access_iterator_tag;
    using value_type = Item;
    using difference_type = std::ptrdiff_t;
    using reference = Item;
    using pointer = Arrow;

    Item operator*() const { return (*owner)[place]; }
    Arrow operator->() const { return {**this}; }
    Item operator[](difference_type offset) const { return *(*this + offset); }
    Iterator& operator+=(difference_type offset) { return *this = *this + offset; }
    Iterator& operator-=(difference_type offset) { return *this += -offset; }
    Iterator& operator++() { return *this += 1; }
    Iterator& operator--() { return *this -= 1; }
    Iterator operator++(int) { return std::exchange(*this, *this + 1); }
    Iterator operator--(int) { return std::exchange(*this, *this - 1); }
    friend Iterator operator+(Iterator from, difference_type offset) { return {from.owner, from.place + offset}; }
    friend Iterator operator+(difference_type offset, Iterator from) { return from + offset; }
    friend Iterator operator-(Iterator from, difference_type offset) { return from + -offset; }
    friend difference_type operator-(Iterator to, Iterator from) { return to.place - from.place; }
    friend auto operator<=>(const Iterator&, const Iterator&) = default;

    const PagedVector* owner = nullptr;
    difference_type place = 0;
};

} // namespace benchlens
