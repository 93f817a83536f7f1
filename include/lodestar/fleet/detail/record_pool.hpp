// The records that handles name: the units of a running fleet, and the routes of a timetable.
#pragma once

#include <lodestar/core/detail/serials.hpp>
#include <lodestar/core/handle.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::fleets {

/// A `Record` has a `serial`, which is 0 while its place is vacant.
template <class Record, class Handle>
class record_pool {
public:
    std::size_t size() const { return records_.size() - vacant_.size(); }
    Record& operator[](node_id id) { return records_[id]; }
    const Record& operator[](node_id id) const { return records_[id]; }

    /// Lists the vacant places too.
    const vector<Record>& all() const { return records_; }

    /// Returns `no_node` for a stale handle.
    node_id find(Handle named) const { return handle_access::find(named, records_); }
    Handle handle_of(node_id id) const { return handle_access::make<Handle>(id, records_[id].serial); }

    /// Calls `prepare(id, record)` first, so that nothing is added if that throws. `place` goes into the serial.
    template <class Prepare>
    Handle add(Record added, std::uint64_t place, Prepare prepare) {
        if (vacant_.empty()) {
            // With room for every id, `remove` never has to allocate.
            vacant_.reserve(records_.capacity() + 1);
            records_.push_back(added);
            vacant_.push_back(static_cast<node_id>(records_.size() - 1));
        }
        const node_id id = vacant_.back();
        prepare(id, std::as_const(added));
        added.serial = serials_.next(place);
        records_[id] = std::move(added);
        vacant_.pop_back();
        return handle_of(id);
    }

    void remove(node_id id) {
        vacant_.push_back(id);
        records_[id].serial = 0;
    }

    std::size_t memory_bytes() const { return bytes_of(records_) + bytes_of(vacant_); }

private:
    vector<Record> records_;
    vector<node_id> vacant_;
    serial_source serials_;
};

}  // namespace lodestar::detail::fleets
