#include "base/name.h"

#include "base/text.h"

#include <array>
#include <mutex>
#include <string>
#include <unordered_map>

namespace benchlens {
namespace {

struct TransparentHash {
    using is_transparent = void;
    size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
};

struct Shard {
    std::mutex mutex;
    std::unordered_map<std::string, QString, TransparentHash, std::equal_to<>> texts;
};

const QString* intern(std::string_view utf8)
{
    // Shards keep parallel readers from queueing on one lock. Never destroyed: workers may outlive statics.
    static auto& shards = *new std::array<Shard, 64>;
    // Metrics and keys come again and again, and then need no lock.
    thread_local std::array<const std::pair<const std::string, QString>*, 2048> recent{};
    const size_t hash = TransparentHash()(utf8);
    auto*& known = recent[hash % recent.size()];
    if (known && known->first == utf8)
        return &known->second;

    Shard& shard = shards[hash % shards.size()];
    const std::scoped_lock lock(shard.mutex);
    auto found = shard.texts.find(utf8);
    if (found == shard.texts.end())
        found = shard.texts.emplace(utf8, asText(utf8)).first;
    known = &*found;
    return &known->second;
}

} // namespace

Name::Name(std::string_view utf8)
    : m_text(utf8.empty() ? nullptr : intern(utf8))
{
}

Name::Name(const char* utf8)
    : Name(std::string_view(utf8))
{
}

Name::Name(const QString& text)
    : Name(std::string_view(text.toStdString()))
{
}

const QString& Name::emptyText()
{
    static const QString empty;
    return empty;
}

} // namespace benchlens
