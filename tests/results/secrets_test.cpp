#include "base/field_tree.h"
#include "base/secrets.h"
#include "results/configuration.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;

class SecretsTest : public QObject
{
    Q_OBJECT

private slots:
    void keysThatNameSecrets()
    {
        for (const QString key :
             {"GITHUB_TOKEN", "AWS_SECRET_ACCESS_KEY", "PGPASSWORD", "MYSQL_PWD", "apiKey", "API_KEYS", "TOKEN2",
              "SSHPASS", "DB_PASS", "SENTRY_DSN", "DBPASS", "SSHKEY", "DEPLOYKEY2", "DBPWD", "SLACKWEBHOOK"}) {
            QVERIFY2(masked(key, "x") == "********", qPrintable(key));
            QVERIFY2(masked("env." + key, "x") == "********", qPrintable(key));
            QCOMPARE(masked(key, "x", Secrets::Shown), "x");
        }
    }

    void keysThatDoNot()
    {
        for (const QString key :
             {"TOKENIZERS_PARALLELISM", "PWD", "OLDPWD", "PATH", "SSH_AUTH_SOCK", "KEY_FILE", "GIT_AUTHOR_NAME",
              "max_tokens", "token_count", "MONKEY", "BYPASS_CACHE", "GIT_ASKPASS", "num_passes", "GIT_COMMIT"}) {
            QVERIFY2(masked(key, "/a/b") == "/a/b", qPrintable(key));
            QVERIFY2(masked("env." + key, "/a/b") == "/a/b", qPrintable(key));
        }
    }

    void secretsInsideText()
    {
        QCOMPARE(maskedText("http://me:p@ss@proxy.invalid:3128/a"), "http://********@proxy.invalid:3128/a");
        QCOMPARE(maskedText("https://a.invalid/?x=1&token=abc&y=2"), "https://a.invalid/?x=1&token=********&y=2");
        QCOMPARE(maskedText("run --api-key abc --size 3"), "run --api-key ******** --size 3");
        QCOMPARE(maskedText(R"({"password": "a b"})"), R"({"password": ********})");
        QCOMPARE(maskedText("sent Bearer abcdefgh12"), "sent Bearer ********");
        QCOMPARE(maskedText("use ghp_" + QString(36, u'a')), "use ********");
        for (const char* plain :
             {"--batch_size=512 --steps=40", "git@example.invalid:a/b.git", "//a/b:c", "0000:00:04.0"})
            QCOMPARE(maskedText(plain), plain);
    }

    void noKindOfSecretStaysReadable()
    {
        // Put together here, so that no scanner takes this file for a leak.
        const QString secret = QString("Zq7").repeated(14);
        for (const QString text :
             {"Authorization: token %1", "-H 'Proxy-Authorization: Api-Token %1' x", "Authorization: %1",
              R"(Authorization: Digest username="a", response="%1")", "Cookie: a=1; session=%1",
              "curl -u me:%1 a.invalid", "curl -ume:%1", "curl --user=me:%1", "curl -u 'me:a %1'", "curl -sSu me:%1",
              "me:%1@tcp(db.invalid)/runs", "redis-cli -h db -a %1", "sshpass -p %1 ssh", "mysql -u root -p%1",
              "docker login -u me -p %1", "https://hooks.slack.com/services/T0/B0/%1",
              "https://discord.com/api/webhooks/1/%1", "https://a.webhook.office.com/webhookb2/%1",
              "https://chat.invalid/hooks/%1", "http://me:a/%1@proxy.invalid:3128", "http://me:%1/b@proxy.invalid",
              "me:a/%1@proxy.invalid:80", R"({\"password\": \"a %1\"})", R"({\\\"password\\\":\\\"%1\\\"})",
              // NOLINTNEXTLINE(modernize-raw-string-literal): moc misreads this one as a raw string
              "password: \"a\\\"%1\"", "'token' => '%1'", "Server=a;Password=%1;", "npm_%1", "pypi-%1", "glrt-%1",
              "hvs.%1", "dop_v1_%1", "sk_live_%1", "SG.%1", "xapp-1-%1", "AGE-SECRET-KEY-1%1", "abc8Q~%1",
              "-----BEGIN PGP PRIVATE KEY BLOCK-----\n%1"})
            QVERIFY2(!maskedText(text.arg(secret)).contains("Zq7"), qPrintable(maskedText(text.arg(secret))));
    }

    void whatSurroundsASecretStays()
    {
        QCOMPARE(maskedText("-H 'Authorization: token abc' --retry 3"), "-H 'Authorization: ********' --retry 3");
        QCOMPARE(maskedText(R"({\"password\":\"abc\",\"steps\":3})"), R"({\"password\":********,\"steps\":3})");
        for (const char* plain :
             {"docker run -u 1000:1000 image", "python -u train.py", "npm_config_registry_for_this_build",
              "http://localhost:8080/a", "mysql-bench --port=1", "Key::compare"})
            QCOMPARE(maskedText(plain), plain);
    }

    void secretsAmongArguments()
    {
        QCOMPARE(maskedArguments({"curl", "-u", "me:abc", "--user=me:abc", "-u", "1000:1000"}),
                 (QStringList{"curl", "-u", "********", "--user=********", "-u", "1000:1000"}));
        QCOMPARE(maskedArguments({"curl", "-su", "me:abc"}), (QStringList{"curl", "-su", "********"}));
        QCOMPARE(maskedArguments({"redis-cli", "-p", "1", "-a", "abc"}),
                 (QStringList{"redis-cli", "-p", "1", "-a", "********"}));
        QCOMPARE(maskedArguments({"sshpass", "-p", "abc", "ssh"}), (QStringList{"sshpass", "-p", "********", "ssh"}));
        QCOMPARE(maskedArguments({"--token", "abc", "--password=a b", "--size", "3"}),
                 (QStringList{"--token", "********", "--password=********", "--size", "3"}));
    }

    void aListIsMaskedByItsKey()
    {
        Configuration configuration;
        configuration.setList("context.api_key", {"a", "b"});
        QCOMPARE(configuration.settings().begin()->display(Secrets::Masked), "******** ********");
        QCOMPARE(configuration.settings().begin()->display(Secrets::Shown), "a b");
    }

    void anExtraIsMaskedByItsName()
    {
        constexpr auto text = Field::Kind::Text;
        Field pair{.children = {{"name", "hub_token", text}, {"value", "abc", text}}};
        Field keyed{.name = "hub_token", .children = {{"stringValue", "abc", text}}};
        maskSecrets(pair);
        maskSecrets(keyed);
        QCOMPARE(pair["name"].value, "hub_token");
        QCOMPARE(pair["value"].value, "********");
        QCOMPARE(keyed["stringValue"].value, "********");
    }
};

BENCHLENS_SUITE(SecretsTest)
#include "secrets_test.moc"
