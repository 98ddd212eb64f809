#include "sources/library/schema.h"

#include "base/text.h"

namespace benchlens {
namespace {

/// What leads from each version to the next. A released step never changes. docs/library-format.md explains the
/// columns.
const QList<QStringList>& schemaSteps()
{
    const auto statements = [](const QString& sql) { return sql.simplified().split("; "); };
    static const QList<QStringList> steps = {statements(R"(
        CREATE TABLE benchlens (schema_version INTEGER NOT NULL, last_run BIGINT NOT NULL, run_changes BIGINT NOT NULL);
        INSERT INTO benchlens VALUES (0, 0, 0);
        CREATE TABLE parts (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
        CREATE TABLE runs (number BIGINT PRIMARY KEY, id TEXT NOT NULL UNIQUE, name TEXT, path TEXT, kind TEXT,
            suite TEXT, commit_id TEXT, branch TEXT, pull_request TEXT, variant TEXT, machine TEXT, started_at BIGINT,
            benchmarks INTEGER, added_by TEXT, added_at BIGINT, ordered_by TEXT, ordered_at BIGINT);
        CREATE TABLE run_data (number BIGINT PRIMARY KEY, shape TEXT, setup TEXT, data BLOB NOT NULL);
        CREATE TABLE revisions (hash TEXT PRIMARY KEY, parents TEXT, committed_at BIGINT, author TEXT, subject TEXT);
        CREATE TABLE refs (kind TEXT NOT NULL, name TEXT NOT NULL, hash TEXT NOT NULL, PRIMARY KEY (kind, name));
        CREATE TABLE triage (kind TEXT NOT NULL, subject TEXT NOT NULL, said TEXT NOT NULL, changed_by TEXT,
            changed_at BIGINT, PRIMARY KEY (kind, subject)))"),
                                             statements(R"(
        CREATE TABLE events (number INTEGER PRIMARY KEY, id TEXT, kind TEXT, commit_id TEXT, last_good TEXT,
            first_bad TEXT, cause TEXT, standing TEXT, state TEXT, owner TEXT, note TEXT, worse INTEGER, better INTEGER,
            found_at BIGINT);
        CREATE TABLE event_series (event INTEGER NOT NULL, suite TEXT, benchmark TEXT, metric TEXT, machine TEXT,
            variant TEXT, status TEXT, level_before DOUBLE PRECISION, level_after DOUBLE PRECISION, unit TEXT);
        CREATE TABLE workspace (content TEXT NOT NULL))")};
    return steps;
}

} // namespace

int schemaVersionOf(Database& database)
{
    const QStringList tables =
        database.texts(database.isServer() ? "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
                                           : "SELECT name FROM sqlite_master WHERE type = 'table'");
    if (tables.isEmpty())
        return 0;
    if (!tables.contains("benchlens"))
        database.fail(Tr::tr("is no Benchlens library: it has other tables, such as %1").arg(tables.front()));
    const int version = database.texts("SELECT schema_version FROM benchlens").value(0).toInt();
    if (version < 1)
        database.fail(Tr::tr("is damaged: it does not say its version"));
    if (version > schemaSteps().size())
        database.fail(Tr::tr("was written by a newer Benchlens, in version %1; this one reads up to version %2")
                          .arg(asText(version), asText(schemaSteps().size())));
    return version;
}

void upgradeSchema(Database& database)
{
    for (int version = schemaVersionOf(database); version < schemaSteps().size(); ++version) {
        for (QString statement : schemaSteps()[version])
            database.execute(database.isServer() ? statement.replace(" BLOB", " BYTEA") : statement);
        database.execute("UPDATE benchlens SET schema_version = ?", {version + 1});
    }
}

} // namespace benchlens
