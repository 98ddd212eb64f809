#include "formats/xla/autotune_merge.h"

#include "base/text.h"
#include "formats/protobuf/message_fields.h"
#include "formats/protobuf/wire.h"
#include "formats/xla/autotune_message.h"
#include "formats/xla/choices.h"
#include "formats/xla/op_facts.h"

#include <google/protobuf/text_format.h>

#include <map>

namespace benchlens {
namespace {

using Entry = xla::AutotuneResults::Entry;
using Policy = MergeOptions::Policy;

/// The path to the first field that only has a number; empty if there is none. Payloads of `Any` stay bytes.
QString unknownFieldIn(const Field& field)
{
    for (const Field& child : field.children) {
        if (child.name.startsWith(Tr::tr("unknown field %1").arg(QString())))
            return child.name;
        if (const QString below = child.has("@type") ? QString() : unknownFieldIn(child); !below.isEmpty())
            return child.name.isEmpty() ? below : child.name + u'.' + below;
    }
    return {};
}

/// Throws ReadError for a file that cannot be merged whole.
xla::AutotuneResults resultsIn(const Content& content, bool isForText)
{
    const std::optional<AutotuneMessage> parsed = parseAutotune(content, true);
    auto* results = dynamic_cast<xla::AutotuneResults*>(parsed->message.get());
    if (!results)
        throw ReadError(Tr::tr("is no AutotuneResults dump, and only those can be merged"));
    if (parsed->cutAt)
        throw ReadError(Tr::tr("is cut off, so a merge would lack its later entries"), *parsed->cutAt);
    if (!parsed->unknown.isEmpty())
        throw ReadError(Tr::tr("a merge would drop what Benchlens does not know: %1").arg(listed(parsed->unknown, 10)));
    if (const QString unknown = isForText ? unknownFieldIn(fieldsOf(*results)) : QString(); !unknown.isEmpty())
        throw ReadError(Tr::tr("text cannot hold %1; merge into a binary file, which keeps it").arg(unknown));
    return std::move(*results);
}

class Merger
{
public:
    explicit Merger(MergeOptions options)
        : m_options(std::move(options))
    {
    }

    void add(xla::AutotuneResults results, const QString& name)
    {
        if (!m_entries.empty() && results.version() != m_rest.version())
            throw ReadError(Tr::tr("has file version %1, and those before it %2; no XLA loads both")
                                .arg(asText(results.version()), asText(m_rest.version())));
        int list = 0;
        for (auto* entries : listsOf(results)) {
            for (Entry& entry : *entries)
                add(list, std::move(entry), name);
            entries->Clear();
            ++list;
        }
        m_rest.MergeFrom(results);
    }

    Merged finish() &&
    {
        m_merged.settledCount = std::min(m_merged.settledCount, m_merged.droppedCount);
        m_merged.entryCount = static_cast<int>(m_entries.size());
        if (!m_merged.conflicts.empty())
            return m_merged;
        for (auto& [key, kept] : m_entries)
            listsOf(m_rest).at(std::get<0>(key))->Add(std::move(kept.entry));
        std::string bytes;
        if (m_options.asText)
            std::ignore = google::protobuf::TextFormat::PrintToString(m_rest, &bytes);
        else
            bytes = stableBytesOf(m_rest);
        m_merged.bytes = QByteArray::fromStdString(bytes);
        return m_merged;
    }

private:
    using Key = std::tuple<int, std::string, std::string, int>; ///< list, device, HLO and entry version

    struct Kept {
        Entry entry;
        QString file;
    };

    static std::array<google::protobuf::RepeatedPtrField<Entry>*, 3> listsOf(xla::AutotuneResults& results)
    {
        return {results.mutable_dots(), results.mutable_convs(), results.mutable_results()};
    }

    void add(int list, Entry entry, const QString& file)
    {
        if (!m_options.device.isEmpty())
            entry.set_device(m_options.device.toStdString());
        // XLA takes version 0 for its current one, so such an entry collides with those of every version.
        const int version = entry.version();
        std::vector<Key> rivals;
        for (auto each = m_entries.lower_bound({list, entry.device(), entry.hlo(), INT_MIN}),
                  end = m_entries.upper_bound({list, entry.device(), entry.hlo(), INT_MAX});
             each != end; ++each) {
            if (const int other = each->second.entry.version(); other == version || other == 0 || version == 0)
                rivals.push_back(each->first);
        }
        const bool stays =
            std::ranges::all_of(rivals, [&](const Key& key) { return replaces(entry, m_entries.at(key), file); });
        m_merged.droppedCount += stays ? static_cast<int>(rivals.size()) : 1;
        if (!stays)
            return;
        for (const Key& key : rivals)
            m_entries.erase(key);
        const Key key{list, entry.device(), entry.hlo(), version};
        m_entries[key] = {std::move(entry), file};
    }

    bool replaces(const Entry& entry, const Kept& kept, const QString& file)
    {
        const Candidate first = m_candidates.read(kept.entry.result());
        const Candidate second = m_candidates.read(entry.result());
        const bool hasTimes = first.realSeconds() && second.realSeconds();
        const bool agree = changesBetween(first.choice, second.choice).isEmpty();
        m_merged.settledCount += !agree;
        if (m_options.policy == Policy::Fastest && !first.failure != !second.failure)
            return !second.failure;
        if (m_options.policy == Policy::Fastest && hasTimes)
            return second.nanoseconds < first.nanoseconds;
        if (m_options.policy == Policy::First || m_options.policy == Policy::Last)
            return m_options.policy == Policy::Last;
        if (agree && entry.version() != kept.entry.version())
            return entry.version() == 0; // which hits wherever the other would
        if (agree)                       // the fuller of two that agree
            return fieldsOf(entry).children.size() + fieldsOf(entry.result()).children.size() >
                   fieldsOf(kept.entry).children.size() + fieldsOf(kept.entry.result()).children.size();
        QString choices =
            Tr::tr("%1 has %2, and %3 has %4").arg(kept.file, first.choice.describe(), file, second.choice.describe());
        if (entry.version() != kept.entry.version())
            choices = Tr::tr("%1 (XLA takes an entry without a version for the current one)").arg(choices);
        m_merged.conflicts.push_back(
            {factsOf({.hlo = asText(entry.hlo())}).name,
             m_options.policy == Policy::Fastest ? Tr::tr("%1; they lack times").arg(choices) : choices});
        return false;
    }

    MergeOptions m_options;
    std::map<Key, Kept> m_entries; ///< in XLA's order, which is bytewise
    xla::AutotuneResults m_rest;   ///< all but the entries
    CandidateReader m_candidates;
    Merged m_merged;
};

} // namespace

QString Merged::summary() const
{
    if (!conflicts.empty())
        return Tr::tr("%1 the merge.")
            .arg(counted(std::ssize(conflicts), Tr::tr("conflict stops"), Tr::tr("conflicts stop")));
    return Tr::tr("%1; %2 left out, and %3 settled.")
        .arg(counted(entryCount, Tr::tr("entry"), Tr::tr("entries")),
             counted(droppedCount - settledCount, Tr::tr("duplicate"), Tr::tr("duplicates")),
             counted(settledCount, Tr::tr("conflict"), Tr::tr("conflicts")));
}

OrProblem<Merged> mergeAutotune(const Runs& runs, const std::function<ContentSource(const Run&)>& contentsOf,
                                const MergeOptions& options)
{
    Merger merger(options);
    for (const RunPtr& run : runs) {
        if (const auto problem = contentsOf(*run)(
                [&](const Content& content) { merger.add(resultsIn(content, options.asText), run->name); }))
            return *problem;
    }
    return std::move(merger).finish();
}

} // namespace benchlens
