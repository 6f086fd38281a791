/* Made-up solution: clumsy beginner with globals, no %, player 2 asked first and repeatedly, and a leftover main. Deserves: full marks. */
#include <stdio.h>
#include "coin_game.h"
int p1,p2,rounds,done,move,result;
int get_player2_move(int round){
if(round/3*3==round){return 3;}
else if(round/2*2==round){return 2;}
else{return 1;}
}
void play_game(const coin_game *game){
p1=(*game).starting_coins;
p2=(*game).starting_coins;
rounds=0;
done=0;
while(done==0){
rounds=rounds+1;
p2=p2-get_player2_move(rounds);
move=get_player1_move();
p1=p1-move;
if(move==get_player2_move(rounds)){p2=p2+1;}
else if(move==get_player2_move(rounds)+1){p2=p2+1;}
else if(move==get_player2_move(rounds)-1){p2=p2+1;}
else{p1=p1+2;}
if(p1<3){done=1;}
if(p2<3){done=1;}
if(rounds==(*game).max_rounds){done=1;}
}
result=p1-p2;
if(result>0){printf("player 1 wins\n");}
if(result<0){printf("player 2 wins\n");}
if(result==0){printf("tie game\n");}
}
int main(){
coin_game g;
printf("how many coins? ");
scanf("%d",&g.starting_coins);
g.max_rounds=5;
play_game(&g);
}
