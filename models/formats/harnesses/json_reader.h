#pragma once

#include "base/text.h"
#include "formats/json/json_text.h"
#include "formats/json/json_tree.h"
#include "formats/metric_names.h"
#include "formats/reader.h"
#include "formats/run_draft.h"
#include "formats/run_facts.h"

namespace benchlens {

/// A file while its records are read.
class JsonFile : public RunDrafts
{
public:
    explicit JsonFile(const Content& read)
        : content(read)
    {
    }

    /// Like add() and find(), but these remember `source` as the JSON that fieldsOf() shows for the run.
    RunDraft& newRun(Json source, const char* suite);
    RunDraft& runWithKey(const QString& key, Json source, bool& isNew);
    Field fieldsOf(int run) const;

    const Content& content;

private:
    std::vector<std::vector<Json>> m_sources;
};

/// What a harness that writes JSON needs to say to have a reader.
struct JsonFormat {
    const char* kind;
    const char* title;
    std::vector<std::vector<std::string_view>> signs; ///< a file mentions all the keys of one of these
    std::vector<std::string_view> firstKeys;          ///< one of which it usually begins with
    /// How many brackets deep the records lie that a cut-off file keeps. 0 for a file that is a list of records.
    int recordDepth;
    /// Called for each outermost object. A file of another kind adds no run.
    void (*read)(Json record, JsonFile& file);
};

class JsonReader : public Reader
{
public:
    explicit JsonReader(JsonFormat format)
        : m_format(std::move(format))
    {
    }

    QString kind() const override { return m_format.kind; }
    bool recognises(const Evidence& evidence) const override;
    bool expects(const Evidence& evidence) const override;
    std::optional<Reading> read(const Content& content, const ReadOptions& options) const override;
    Field fields(const Content& content, int record) const override;

protected:
    virtual std::string_view jsonIn(const Content& content) const { return content.text(); }

private:
    JsonFormat m_format;
};

/// Each of `keys` is the name of a member of `object`, and the key of the setting that gets its value.
void copySettings(Json object, std::initializer_list<std::pair<const char*, const char*>> keys, Run& run);
/// For a fact that the user added: a commit's fact, or else a setting under `context`.
void addContext(Json member, Run& run);
/// The scalar members.
std::vector<Parameter> parametersIn(Json object);

} // namespace benchlens
