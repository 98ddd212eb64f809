#pragma once

#include <QtGlobal>

#include <exception>

namespace benchlens {

/// How much one file may hold. Two bytes of a file can take two hundred in memory, and compression multiplies that by a
/// thousand, so a bound on bytes is not enough.
struct Limit {
    enum class Of : std::uint8_t { Fields, Measurements, Settings, Runs, Values, KeyCharacters };

    Of what;
    qint64 most;

    /// Throws LimitExceeded.
    void check(qint64 count) const;
};

struct LimitExceeded : std::exception {
    explicit LimitExceeded(Limit exceeded)
        : limit(exceeded)
    {
    }
    Limit limit;
};

inline void Limit::check(qint64 count) const
{
    if (count > most)
        throw LimitExceeded(*this);
}

/// Messages, texts and unknown fields that a parser keeps.
inline constexpr Limit fieldLimit{Limit::Of::Fields, 4'000'000};
/// A run's benchmarks, and its metrics, each. Samples cost little and are not counted.
inline constexpr Limit measurementLimit{Limit::Of::Measurements, 1'000'000};
inline constexpr Limit settingLimit{Limit::Of::Settings, 100'000};
inline constexpr Limit runLimit{Limit::Of::Runs, 200'000};
/// Of a JSON file or a table that is parsed whole.
inline constexpr Limit valueLimit{Limit::Of::Values, 25'000'000};
inline constexpr Limit keyLimit{Limit::Of::KeyCharacters, 1'000};

} // namespace benchlens
