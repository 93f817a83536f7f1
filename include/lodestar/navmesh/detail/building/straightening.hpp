// Merges boundaries that run on in a straight line, since every vertex that stays is work for each search.
#pragma once

#include <lodestar/navmesh/detail/building/intake.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>

namespace lodestar::detail::exact {

/// Walls and seams may be crooked by the error of snapping. Both sides of a border or a seam lose the same vertices.
class straightener {
public:
    explicit straightener(const vector<boundary>& pieces) : pieces_(pieces), followers_(pieces.size(), no_node) {
        for (node_id i = 0; i < pieces.size(); ++i) {
            ends_.push_back({pieces[i].to, pieces[i].sheet, false, i});
            ends_.push_back({pieces[i].from, pieces[i].sheet, true, i});
        }
        const auto order = [](const end& of) { return std::tuple{of.at.x, of.at.y, of.sheet, of.leaves, of.piece}; };
        std::sort(ends_.begin(), ends_.end(), [&](const end& a, const end& b) { return order(a) < order(b); });
        for (std::size_t first = 0, last = 0; first < ends_.size(); first = last) {
            while (last < ends_.size() && ends_[last].at == ends_[first].at) ++last;
            link_at_site(first, last);
        }
    }

    vector<boundary> merged() {
        vector<std::uint8_t> follows(pieces_.size());
        vector<std::uint8_t> is_done(pieces_.size());
        for (const node_id each : followers_) {
            if (each != no_node) follows[each] = 1;
        }
        vector<boundary> all;
        for (node_id first = 0; first < pieces_.size(); ++first) {
            if (follows[first] != 0) continue;
            chain_.assign(1, pieces_[first].from);
            for (node_id i = first; i != no_node; i = followers_[i]) chain_.push_back(pieces_[i].to), is_done[i] = 1;
            simplify_chain(pieces_[first], all);
        }
        // What is left are loops that curve too gently to have a corner.
        for (node_id i = 0; i < pieces_.size(); ++i) {
            if (is_done[i] == 0) all.push_back(pieces_[i]);
        }
        return all;
    }

private:
    struct end {
        site at;
        std::uint16_t sheet;
        bool leaves;
        node_id piece;
    };

    static bool runs_on(const boundary& in, const boundary& out) {
        if (in.area != out.area || in.role != out.role || in.partner != out.partner) return false;
        if (dot(in.to - in.from, out.to - out.from) <= 0) return false;
        return in.role == boundary::role::open ? orient(in.from, in.to, out.to) == 0
                                               : passes_within(in.from - in.to, out.to - in.to, snapping_error);
    }

    void link_at_site(std::size_t first, std::size_t last) {
        bool keeps_seams = false;
        for (std::size_t low = first, high = first; low < last; low = high) {
            bool has_seam = false;
            for (; high < last && ends_[high].sheet == ends_[low].sheet; ++high)
                has_seam = has_seam || pieces_[ends_[high].piece].role == boundary::role::seam;
            if (!link_on_sheet(&ends_[low], high - low) && has_seam) keeps_seams = true;
        }
        for (std::size_t i = first; keeps_seams && i < last; ++i) {
            if (!ends_[i].leaves && pieces_[ends_[i].piece].role == boundary::role::seam)
                followers_[ends_[i].piece] = no_node;
        }
    }

    /// A vertex can go if one boundary passes through it, or the two sides of one border.
    bool link_on_sheet(const end* at, std::size_t count) {
        if ((count != 2 && count != 4) || at[count / 2 - 1].leaves || !at[count / 2].leaves) return false;
        const auto piece = [&](std::size_t i) -> const boundary& { return pieces_[at[i].piece]; };
        if (count == 2) return runs_on(piece(0), piece(1)) && (followers_[at[0].piece] = at[1].piece, true);
        const std::size_t onward = piece(2).to == piece(0).from ? 3 : 2;
        const std::size_t back = 5 - onward;
        if (piece(0).from != piece(back).to || piece(1).from != piece(onward).to) return false;
        if (!runs_on(piece(0), piece(onward)) || !runs_on(piece(1), piece(back))) return false;
        followers_[at[0].piece] = at[onward].piece;
        followers_[at[1].piece] = at[back].piece;
        return true;
    }

    /// This is Douglas and Peucker's algorithm, with ties broken alike in both directions.
    void simplify_chain(boundary like, vector<boundary>& all) {
        std::size_t first = 0;
        for (stops_.assign(1, chain_.size() - 1); !stops_.empty();) {
            const site a = chain_[first];
            const site b = chain_[stops_.back()];
            std::size_t worst = first;
            number most = -1;
            for (std::size_t i = first + 1; i < stops_.back(); ++i) {
                const number aside = a == b ? squared(chain_[i] - a) : magnitude(orient(a, b, chain_[i]));
                if (aside > most || (aside == most && chain_[i] < chain_[worst])) most = aside, worst = i;
            }
            if (!passes_within(a - chain_[worst], b - chain_[worst], snapping_error)) {
                stops_.push_back(worst);
                continue;
            }
            like.from = a, like.to = b;
            all.push_back(like);
            first = stops_.back();
            stops_.pop_back();
        }
    }

    const vector<boundary>& pieces_;
    vector<node_id> followers_;
    vector<end> ends_;
    vector<site> chain_;
    vector<std::size_t> stops_;
};

}  // namespace lodestar::detail::exact
