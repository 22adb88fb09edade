// A list of tracks to play.
#import <Foundation/Foundation.h>
#import "Track.h"
@import AVFoundation;

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(NSInteger, RepeatMode) {
    RepeatModeOff,
    RepeatModeAll,
};

typedef void (^Completion)(BOOL finished);

static NSString *const PlaylistKey = @"playlist";

@protocol PlaylistDelegate <NSObject>
@optional
- (void)playlistDidEnd;
@end

/// Tracks in order.
@interface Playlist : NSObject {
    NSUInteger _position;
}
@property (nonatomic, copy) NSString *title;
- (instancetype)initWithTitle:(NSString *)title NS_DESIGNATED_INITIALIZER;
@end

@implementation Playlist

static BOOL isPlayable(Track *track) {
    return track.duration > 0;
}

+ (instancetype)empty {
    return [[self alloc] initWithTitle:@""];
}

/// Puts a track at a position.
- (void)insertTrack:(Track *)track
            atIndex:(NSUInteger)index {
    [self.tracks insertObject:track atIndex:index];
}

@end

@implementation Playlist (Shuffling)
- (void)shuffle {}
@end

NS_ASSUME_NONNULL_END
